package dev.clinker.cxl.builtin;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Methods of dates and date_times. */
final class DateMethods {
    private static final Parameter OTHER = Parameter.of("other", Kinds.DATED);

    static final Family FAMILY = Family.of("Dates",
            "Most of these take a date or a date_time. A result before year 0 or after 9999 fails the record.",
            Builtin.method(Kinds.DATED, "year")
                    .returns(Type.INT)
                    .doc("The year.")
                    .example("#2030-04-18#.year()", "2030")
                    .onVectors(MethodFastPaths.YEAR)
                    .implementedBy((WorkMeter work, Value date) -> new IntValue(Dates.day(date).getYear())),
            Builtin.method(Kinds.DATED, "month")
                    .returns(Type.INT)
                    .doc("The month, from 1 to 12.")
                    .example("#2030-04-18#.month()", "4")
                    .onVectors(MethodFastPaths.MONTH)
                    .implementedBy((WorkMeter work, Value date) -> new IntValue(Dates.day(date).getMonthValue())),
            Builtin.method(Kinds.DATED, "day")
                    .returns(Type.INT)
                    .doc("The day of the month.")
                    .example("#2030-04-18#.day()", "18")
                    .onVectors(MethodFastPaths.DAY)
                    .implementedBy((WorkMeter work, Value date) -> new IntValue(Dates.day(date).getDayOfMonth())),
            Builtin.method(Kinds.DATED, "add_days")
                    .parameter(Parameter.integer("days"))
                    .returnsReceiversType()
                    .doc("So many days later, or earlier if negative, at the same time of day.")
                    .example("#2030-04-18#.add_days(30)", "#2030-05-18#")
                    .onVectors(MethodFastPaths.ADD_DAYS)
                    .implementedBy((WorkMeter work, Value date, IntValue days) -> Dates.plusDays(date, days.value())),
            Builtin.method(Kinds.DATED, "add_months")
                    .parameter(Parameter.integer("months"))
                    .returnsReceiversType()
                    .doc("So many months later. Where that month is too short, its last day.")
                    .example("#2030-03-31#.add_months(-1)", "#2030-02-28#")
                    .implementedBy(
                            (WorkMeter work, Value date, IntValue months) -> Dates.plusMonths(date, months.value())),
            Builtin.method(Kinds.DATED, "add_years")
                    .parameter(Parameter.integer("years"))
                    .returnsReceiversType()
                    .doc("So many years later. 29 February may become the 28th.")
                    .example("#2028-02-29#.add_years(1)", "#2029-02-28#")
                    .implementedBy(
                            (WorkMeter work, Value date, IntValue years) -> Dates.plusYears(date, years.value())),
            Builtin.method(Kinds.DATED, "diff_days")
                    .parameter(OTHER)
                    .returns(Type.INT)
                    .doc("The days since `other`, negative if that is later. Times of day play no part.")
                    .example("#2030-04-18#.diff_days(#2030-04-01#)", "17")
                    .onVectors(MethodFastPaths.DIFF_DAYS)
                    .implementedBy(DateMethods::diffDays),
            Builtin.method(Kinds.DATED, "diff_months")
                    .parameter(OTHER)
                    .returns(Type.INT)
                    .doc("The full months since `other`. One is full when its day of the month comes round.")
                    .example("#2030-04-18#.diff_months(#2030-01-20#)", "2")
                    .implementedBy((WorkMeter work, Value date, Value other) -> new IntValue(months(date, other))),
            Builtin.method(Kinds.DATED, "diff_years")
                    .parameter(OTHER)
                    .returns(Type.INT)
                    .doc("The full years since `other`, as an age is counted.")
                    .example("#2030-04-18#.diff_years(#1990-04-19#)", "39")
                    .implementedBy((WorkMeter work, Value date, Value other) -> new IntValue(months(date, other) / 12)),
            Builtin.method(Kinds.DATED, "start_of")
                    .parameter(Parameter.compiled("unit", Unit::named))
                    .returnsReceiversType()
                    .doc("The first moment of its `day`, `week`, `month`, `quarter` or `year`. Weeks start on Monday.")
                    .example("#2030-05-18#.start_of('quarter')", "#2030-04-01#")
                    .implementedBy(DateMethods::startOf),
            Builtin.method(Kinds.DATED, "format_date")
                    .parameter(Parameter.compiled("pattern", Dates::pattern).with(Parameter.Trait.DATE_PATTERN))
                    .returns(Type.STRING)
                    .doc("Written in a [date pattern](#date-patterns). The time of a date is midnight.")
                    .example("#2030-04-08#.format_date('%-d %B %Y')", "'8 April 2030'")
                    .implementedBy(DateMethods::format));

    private DateMethods() {}

    private static Value diffDays(WorkMeter work, Value date, Value other) {
        return new IntValue((long) Dates.date(date).epochDay() - Dates.date(other).epochDay());
    }

    private static long months(Value date, Value other) {
        return ChronoUnit.MONTHS.between(Dates.day(other), Dates.day(date));
    }

    private static Value startOf(WorkMeter work, Value date, Unit unit) {
        DateValue first = Dates.checked(unit.firstDay(Dates.day(date)).toEpochDay());
        return date instanceof DateValue ? first : DateTimeValue.atMidnight(first);
    }

    private static Value format(WorkMeter work, Value date, DatePattern pattern) {
        work.charge(pattern.toString().length());
        ByteBuilder out = new ByteBuilder(32);
        pattern.format(out, Dates.time(date));
        return work.string(out);
    }

    private enum Unit {
        DAY,
        WEEK,
        MONTH,
        QUARTER,
        YEAR;

        static Unit named(StringValue name) {
            List<String> names = Stream.of(values()).map(unit -> unit.name().toLowerCase(Locale.ROOT)).toList();
            int index = names.indexOf(name.toString());
            if (index < 0) {
                throw new RecordFailure("unknown unit " + ValueText.quote(name) + "; the units are "
                        + Suggestions.list(names)).withValue(name);
            }
            return values()[index];
        }

        LocalDate firstDay(LocalDate day) {
            return switch (this) {
                case DAY -> day;
                case WEEK -> day.with(DayOfWeek.MONDAY);
                case MONTH -> day.withDayOfMonth(1);
                case QUARTER -> LocalDate.of(day.getYear(), day.getMonth().firstMonthOfQuarter(), 1);
                case YEAR -> day.withDayOfYear(1);
            };
        }
    }
}
