import java.time.LocalDate;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/**
 * A job over one csv file, on a local Flink cluster with state on the heap and a checkpoint every
 * 10 seconds. It prints the seconds from its first line to its last result, which leaves out
 * starting the cluster, and then the number of its results and their checksum.
 */
final class Job
{
	private static final LongAdder ROWS = new LongAdder();
	private static final LongAdder CHECKSUM = new LongAdder();
	private static volatile long startedAt;

	final StreamExecutionEnvironment flink;
	private final String file;

	/** The arguments are the file and a directory for checkpoints. */
	Job(String[] arguments)
	{
		Configuration settings = new Configuration();

		settings.setString("execution.checkpointing.interval", "10 s");
		settings.setString("execution.checkpointing.dir", "file://" + arguments[1]);
		for (String service :
			 new String[] {"rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host"})
			settings.setString(service, "127.0.0.1");
		flink = StreamExecutionEnvironment.createLocalEnvironment(
			Runtime.getRuntime().availableProcessors(), settings);
		flink.getConfig().enableObjectReuse();
		file = arguments[0];
	}

	private static int
	digits(String line, int from, int count)
	{
		return Integer.parseInt(line, from, from + count, 10);
	}

	/** The time with which a line begins, such as "2024-03-01 09:30:00.250", in milliseconds. */
	static long
	time(String line)
	{
		long day =
			LocalDate.of(digits(line, 0, 4), digits(line, 5, 2), digits(line, 8, 2)).toEpochDay();
		long second = day * 86400 + digits(line, 11, 2) * 3600 + digits(line, 14, 2) * 60 +
					  digits(line, 17, 2);

		return second * 1000 + digits(line, 20, 3);
	}

	/** The file's lines, parsed. There is one reader, so that they stay in order. */
	<T> SingleOutputStreamOperator<T>
	read(MapFunction<String, T> parse, TypeInformation<T> type)
	{
		return flink
			.fromSource(
				FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path(file)).build(),
				WatermarkStrategy.noWatermarks(), "lines")
			.setParallelism(1)
			.map(
				line
				-> {
					if (startedAt == 0)
						startedAt = System.nanoTime();
					return parse.map(line);
				},
				type)
			.setParallelism(1);
	}

	/** Adds a result, or with a weight of -1 takes it back. */
	static boolean
	note(int weight, long checksum)
	{
		ROWS.add(weight);
		CHECKSUM.add(weight * checksum);
		return false;
	}

	/** Runs the job that ends in a stream, all of whose results have been noted. */
	<T> void
	run(DataStream<T> results) throws Exception
	{
		results.sinkTo(new DiscardingSink<>());
		flink.execute();
		System.out.println((System.nanoTime() - startedAt) / 1e9);
		System.out.println(ROWS.sum() + ", " + CHECKSUM.sum());
	}
}
