package dev.clinker.cxl.builtin;

import dev.clinker.record.DateTimeValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/** Methods of date_times alone. */
final class TimeMethods {
    private static final Set<String> ZONE_NAMES = ZoneId.getAvailableZoneIds();
    private static final String HALF_PAST_NINE = "'2030-04-18 09:30:05'.to_datetime()";

    static final Family FAMILY = Family.of("Times", "A date_time has no zone of its own.",
            Builtin.method(Kinds.DATE_TIME, "hour")
                    .returns(Type.INT)
                    .doc("The hour, from 0 to 23.")
                    .example(HALF_PAST_NINE + ".hour()", "9")
                    .implementedBy((WorkMeter work, DateTimeValue time) -> new IntValue(time.secondOfDay() / 3600)),
            Builtin.method(Kinds.DATE_TIME, "minute")
                    .returns(Type.INT)
                    .doc("The minute of the hour.")
                    .example(HALF_PAST_NINE + ".minute()", "30")
                    .implementedBy((WorkMeter work, DateTimeValue time) -> new IntValue(time.secondOfDay() / 60 % 60)),
            Builtin.method(Kinds.DATE_TIME, "second")
                    .returns(Type.INT)
                    .doc("The second of the minute, without its fraction.")
                    .example(HALF_PAST_NINE + ".second()", "5")
                    .implementedBy((WorkMeter work, DateTimeValue time) -> new IntValue(time.secondOfDay() % 60)),
            Builtin.method(Kinds.DATE_TIME, "add_seconds")
                    .parameter(Parameter.integer("seconds"))
                    .returns(Type.DATE_TIME)
                    .doc("So many seconds later, or earlier if negative.")
                    .example(HALF_PAST_NINE + ".add_seconds(60).minute()", "31")
                    .implementedBy(
                            (WorkMeter work, DateTimeValue time, IntValue n) -> Dates.plusSeconds(time, n.value())),
            Builtin.method(Kinds.DATE_TIME, "diff_seconds")
                    .parameter(Parameter.of("other", Kinds.DATE_TIME))
                    .returns(Type.INT)
                    .doc("The full seconds since `other`, negative if that is later.")
                    .example(HALF_PAST_NINE + ".diff_seconds(#2030-04-18#.to_datetime())", "34205")
                    .implementedBy(TimeMethods::diffSeconds),
            Builtin.method(Kinds.DATE_TIME, "convert_zone")
                    .parameter(Parameter.compiled("from", TimeMethods::zone))
                    .parameter(Parameter.compiled("to", TimeMethods::zone))
                    .returns(Type.DATE_TIME)
                    .doc("What clocks in `to` show when those in `from` show this; both are IANA names. A time that"
                            + " `from` skips fails the record, and one that it shows twice means the first.")
                    .example(HALF_PAST_NINE + ".convert_zone('UTC', 'Asia/Tokyo').hour()", "18")
                    .implementedBy(TimeMethods::convertZone));

    private TimeMethods() {}

    private static Value diffSeconds(WorkMeter work, DateTimeValue time, DateTimeValue other) {
        long seconds = time.epochSecond() - other.epochSecond();
        boolean lastIsPartial = Long.signum(seconds) * Integer.signum(time.nano() - other.nano()) < 0;
        return new IntValue(lastIsPartial ? seconds - Long.signum(seconds) : seconds);
    }

    private static ZoneId zone(StringValue name) {
        if (!ZONE_NAMES.contains(name.toString())) {
            throw new RecordFailure("unknown time zone " + ValueText.quote(name)
                    + "; zones have IANA names such as `Europe/Berlin` or `UTC`").withValue(name);
        }
        return ZoneId.of(name.toString());
    }

    private static Value convertZone(WorkMeter work, DateTimeValue time, ZoneId from, ZoneId to) {
        LocalDateTime local = time.toLocalDateTime();
        List<ZoneOffset> earliestFirst = from.getRules().getValidOffsets(local);
        if (earliestFirst.isEmpty()) {
            throw new RecordFailure(ValueText.quote(time) + " never occurs in `" + from + "`, whose clocks skip it")
                    .withValue(time);
        }
        ZoneOffset before = earliestFirst.getFirst();
        ZoneOffset after = to.getRules().getOffset(local.toInstant(before));
        return Dates.plusSeconds(time, (long) after.getTotalSeconds() - before.getTotalSeconds());
    }
}
