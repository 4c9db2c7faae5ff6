import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.nfa.aftermatch.AfterMatchSkipStrategy;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.cep.pattern.conditions.IterativeCondition;
import org.apache.flink.cep.pattern.conditions.SimpleCondition;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;

/** The loads of setup.sql in Flink. The arguments are those of Job, and the name of the load. */
public final class Sequences
{
	/** The places in a payment. */
	private static final int TIME = 0, CARD = 1, AMOUNT = 2, COUNT = 3;

	private static final Duration LIMIT = Duration.ofMillis(600_001);

	private Sequences()
	{
	}

	private static long[] parse(String line)
	{
		int card = line.indexOf(',') + 1;
		int amount = line.indexOf(',', card) + 1;

		return new long[] {Job.time(line), Long.parseLong(line, card, amount - 1, 10),
						   Long.parseLong(line, amount, line.length(), 10), 1};
	}

	private static final class Large extends IterativeCondition<long[]>
	{
		private static final long serialVersionUID = 1;

		@Override
		public boolean
		filter(long[] payment, Context<long[]> context) throws Exception
		{
			return payment[AMOUNT] >= 80 &&
				payment[AMOUNT] > 3 * context.getEventsForPattern("a").iterator().next()[AMOUNT];
		}
	}

	private static DataStream<Boolean>
	steps(KeyedStream<long[], Long> cards)
	{
		Pattern<long[], long[]> pattern =
			Pattern.<long[]>begin("a", AfterMatchSkipStrategy.skipPastLastEvent())
				.where(SimpleCondition.of(payment -> payment[AMOUNT] < 30))
				.followedBy("b")
				.where(SimpleCondition.of(payment -> payment[AMOUNT] < 30))
				.followedBy("c")
				.where(new Large())
				.within(LIMIT);

		return CEP.pattern(cards, pattern)
			.select(match
					-> Job.note(1, match.get("a").get(0)[AMOUNT] + match.get("c").get(0)[CARD]),
					Types.BOOLEAN);
	}

	private static DataStream<Boolean>
	absence(KeyedStream<long[], Long> cards)
	{
		Pattern<long[], long[]> pattern =
			Pattern.<long[]>begin("a")
				.where(SimpleCondition.of(payment -> payment[AMOUNT] < 20))
				.notFollowedBy("b")
				.where(SimpleCondition.of(payment -> payment[AMOUNT] >= 20))
				.within(LIMIT);

		return CEP.pattern(cards, pattern)
			.select(match
					-> Job.note(1, match.get("a").get(0)[AMOUNT] + match.get("a").get(0)[CARD]),
					Types.BOOLEAN);
	}

	private static DataStream<Boolean>
	sessions(KeyedStream<long[], Long> cards)
	{
		return cards.window(EventTimeSessionWindows.withGap(Duration.ofMillis(180_001)))
			.reduce(
				(a, b) -> new long[] {b[TIME], b[CARD], a[AMOUNT] + b[AMOUNT], a[COUNT] + b[COUNT]})
			.map(total -> total[COUNT] >= 4 && Job.note(1, total[AMOUNT] + total[CARD]));
	}

	public static void main(String[] arguments) throws Exception
	{
		Job job = new Job(arguments);
		KeyedStream<long[], Long> cards =
			job.read(Sequences::parse, PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO)
				.assignTimestampsAndWatermarks(
					WatermarkStrategy.<long[]>forMonotonousTimestamps().withTimestampAssigner(
						(payment, previous) -> payment[TIME]))
				.setParallelism(1)
				.keyBy(payment -> payment[CARD], Types.LONG);

		if (arguments[2].equals("steps"))
			job.run(steps(cards));
		else if (arguments[2].equals("absence"))
			job.run(absence(cards));
		else
			job.run(sessions(cards));
	}
}
