import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * The loads of setup.sql in Flink's SQL, with its mini-batches and split distinct aggregates on.
 * The arguments are those of Job, and the name of the query. A result's checksum is the sum of its
 * bigints.
 */
public final class Nexmark
{
	private static final String[] RANKS = {
		"true", "price < 10000", "price >= 10000 AND price < 1000000", "price >= 1000000"};
	private static final String DAY = "CAST(ts AS DATE)";

	private Nexmark()
	{
	}

	private static Row
	parse(String line)
	{
		String[] fields = line.split(",");

		return Row.of(Instant.ofEpochMilli(Job.time(line)), Long.parseLong(fields[1]),
					  Long.parseLong(fields[2]), Long.parseLong(fields[3]),
					  Long.parseLong(fields[4]), fields[5], fields[6]);
	}

	private static String
	byRank(String... calls)
	{
		List<String> columns = new ArrayList<>();

		for (String call : calls)
			for (String rank : RANKS)
				columns.add(call + " FILTER (WHERE " + rank + ")");
		return String.join(", ", columns);
	}

	private static String
	query(String name)
	{
		String counts = byRank("count(*)", "count(DISTINCT bidder)", "count(DISTINCT auction)");

		return Map
			.of("q11",
				"SELECT count(*) * count(*) FROM bid GROUP BY bidder, SESSION(ts, INTERVAL '10.001' SECOND)",
				"q12",
				"SELECT count(*) * count(*) FROM TABLE(TUMBLE(TABLE bid, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY bidder, window_start, window_end",
				"q15", "SELECT " + counts + " FROM bid GROUP BY " + DAY, "q16",
				"SELECT max(CAST(ts AS TIMESTAMP(3))), " + counts + " FROM bid GROUP BY channel, " +
					DAY,
				"q17",
				"SELECT " + byRank("count(*)") +
					", min(price), max(price), avg(price * 1e0), sum(price) FROM bid GROUP BY auction, " +
					DAY,
				"q18",
				"SELECT id, price, channel, url FROM (SELECT *, row_number() OVER (PARTITION BY bidder, auction ORDER BY ts DESC) AS place FROM bid) WHERE place = 1")
			.get(name);
	}

	private static boolean
	note(Row row)
	{
		long sum = 0;

		for (int i = 0; i < row.getArity(); i++)
			if (row.getField(i) instanceof Long)
				sum += (Long) row.getField(i);
		return Job.note(
			row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER ? 1 : -1, sum);
	}

	public static void main(String[] arguments) throws Exception
	{
		Job job = new Job(arguments);
		StreamTableEnvironment tables = StreamTableEnvironment.create(job.flink);
		String[] names = {"ts", "id", "auction", "bidder", "price", "channel", "url"};

		tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
		tables.getConfig()
			.set("table.exec.mini-batch.enabled", "true")
			.set("table.exec.mini-batch.allow-latency", "2 s")
			.set("table.exec.mini-batch.size", "50000")
			.set("table.optimizer.distinct-agg.split.enabled", "true");
		tables.createTemporaryView(
			"bid",
			job.read(Nexmark::parse,
					 Types.ROW_NAMED(names, Types.INSTANT, Types.LONG, Types.LONG, Types.LONG,
									 Types.LONG, Types.STRING, Types.STRING)),
			Schema.newBuilder()
				.fromFields(names, new DataType[] {DataTypes.TIMESTAMP_LTZ(3), DataTypes.BIGINT(),
												   DataTypes.BIGINT(), DataTypes.BIGINT(),
												   DataTypes.BIGINT(), DataTypes.STRING(),
												   DataTypes.STRING()})
				.watermark("ts", "ts - INTERVAL '0.001' SECOND")
				.build());
		job.run(
			tables.toChangelogStream(tables.sqlQuery(query(arguments[2]))).filter(Nexmark::note));
	}
}
