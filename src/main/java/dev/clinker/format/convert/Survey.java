package dev.clinker.format.convert;

import dev.clinker.format.BadFile;
import dev.clinker.format.Warnings;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FileSpellings;
import dev.clinker.record.DatePattern;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects what the first records of one file show of its spellings: the order of day and month in each column, the
 * decimal mark, and each column's currency. Belongs to one thread.
 */
public final class Survey implements FileSpellings {
    public static final int RECORDS = 1_000;

    private final List<DatePattern> dateFormats;
    private final boolean marksAreGiven;
    /** By name, so that the record types of one file pool what they show of a column that they share. */
    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    /** A set, since a reader converts the cells of a bad record twice. */
    private final Set<Text> ofRecord = new LinkedHashSet<>();

    public Survey(Spellings spellings, List<DatePattern> dateFormats) {
        this.dateFormats = dateFormats;
        this.marksAreGiven = spellings.separators() instanceof Separators.Given;
    }

    /** @param dates null in a column of numbers */
    private record Text(Tally tally, @Nullable DateParser dates, StringValue value) {}

    /** The first text that shows something, for messages. */
    private record Example(String quoted, long line) {
        @Override
        public String toString() {
            return quoted + (line == 0 ? "" : " on line " + line);
        }
    }

    @Override
    public @Nullable Settled settled(DeclaredColumn column) {
        return null;
    }

    @Override
    public @Nullable Consumer<StringValue> collector(DeclaredColumn column) {
        Kind kind = column.type().kind();
        boolean isDate = (kind == Kind.DATE || kind == Kind.DATE_TIME) && column.format() == null;
        if (!isDate && !kind.isNumber()) {
            return null;
        }
        Tally tally = tallies.computeIfAbsent(column.name(), Tally::new);
        tally.isInt |= kind == Kind.INT;
        DateParser dates = isDate
                ? new DateParser(column, dateFormats, Separators.Found.NOTHING, DayOrder.UNSETTLED)
                : null;
        return text -> ofRecord.add(new Text(tally, dates, text.detached()));
    }

    /** Whether any column that was planned with it has something to settle. */
    public boolean isNeeded() {
        return !tallies.isEmpty();
    }

    /** Counts the texts that were collected since the last record. */
    public void endRecord(long line) {
        for (Text text : ofRecord) {
            if (text.dates == null) {
                text.tally.countNumber(text.value, line);
            } else {
                text.tally.countDate(text.dates, text.value, line);
            }
        }
        ofRecord.clear();
    }

    /** Forgets them instead, for a record whose cells may be out of place. */
    public void dropRecord() {
        ofRecord.clear();
    }

    /**
     * What the records so far settle. Warns of each spelling that is not the standard one.
     *
     * @throws BadFile if a column has both orders of day and month, or two currencies
     */
    public FileSpellings verdict(Warnings warnings) {
        tallies.values().forEach(Tally::refuseContradictions);
        long points = tallies.values().stream().mapToLong(tally -> tally.points).sum();
        long commas = tallies.values().stream().mapToLong(tally -> tally.commas).sum();
        boolean columnsDisagree = points > 0 && commas > 0;
        Map<String, Settled> columns = new HashMap<>();
        for (Tally tally : tallies.values()) {
            Settled settled = columnsDisagree ? tally.settle(tally.points, tally.commas) : tally.settle(points, commas);
            columns.put(tally.column, settled);
            warnOfOrder(tally, settled.dayOrder(), warnings);
            if (settled.decimalMark() == DecimalMark.COMMA && tally.comma != null && !marksAreGiven) {
                String subject = columnsDisagree ? "column `" + tally.column + "` is" : "numbers are";
                warnings.once(subject + " with a comma", () -> subject + " read with a decimal comma, because of "
                        + tally.comma + "; set `decimal_separator` to say that this is meant");
            }
        }
        Settled nothing = new Settled(DayOrder.UNSETTLED, DecimalMark.UNSETTLED, false, "");
        return column -> columns.getOrDefault(column.name(), nothing);
    }

    private static void warnOfOrder(Tally tally, DayOrder order, Warnings warnings) {
        if (order != DayOrder.UNSETTLED) {
            warnings.once("order of " + tally.column, () -> "column `" + tally.column + "` is read with the "
                    + (order == DayOrder.DAY_FIRST ? "day" : "month") + " first, because of " + tally.orders.get(order)
                    + "; give it a `format` to say that this is meant");
        }
    }

    /** What one column has shown. */
    private static final class Tally {
        private final String column;
        private final Map<DayOrder, Example> orders = new LinkedHashMap<>();
        private final Map<String, Example> currencies = new LinkedHashMap<>();
        private boolean isInt;
        /** How many numbers show that the decimal mark is a point, and how many that it is a comma. */
        private long points;
        private long commas;
        private @Nullable Example comma;
        /** How many are like {@code 1.200}, and how many like {@code 1,200}: well formed under either mark. */
        private long openPoints;
        private long openCommas;

        Tally(String column) {
            this.column = column;
        }

        void countDate(DateParser parser, StringValue text, long line) {
            DayOrder order = parser.orderShownBy(text.toString());
            if (order != DayOrder.UNSETTLED) {
                orders.computeIfAbsent(order, first -> new Example(ValueText.quote(text), line));
            }
        }

        void countNumber(StringValue text, long line) {
            Amounts.Bare bare = Amounts.bare(text);
            if (bare == null) {
                return;
            }
            StringValue number = bare.number();
            boolean withPoint = Amounts.ungrouped(number, DecimalMark.POINT) != null;
            boolean withComma = Amounts.ungrouped(number, DecimalMark.COMMA) != null;
            if (withPoint && withComma) {
                openPoints += Amounts.holds(number, (byte) '.') ? 1 : 0;
                openCommas += Amounts.holds(number, (byte) ',') ? 1 : 0;
            } else if (withPoint) {
                points++;
            } else if (withComma) {
                commas++;
                comma = comma == null ? new Example(ValueText.quote(text), line) : comma;
            }
            if ((withPoint || withComma) && !bare.currency().isEmpty()) {
                currencies.computeIfAbsent(bare.currency(), first -> new Example(ValueText.quote(text), line));
            }
        }

        void refuseContradictions() {
            if (orders.size() > 1) {
                List<Example> both = List.copyOf(orders.values());
                throw new BadFile("column `" + column + "` has dates with the day first and with the month first: "
                        + both.get(0) + " and " + both.get(1) + "; give it a `format`, such as `%d/%m/%Y`, and the "
                        + "records with the other order are bad records", both.get(1).line());
            }
            if (currencies.size() > 1) {
                List<Example> two = List.copyOf(currencies.values());
                throw NumberParser.twoCurrencies(column, two.get(0) + " and " + two.get(1), two.get(1).line());
            }
        }

        /** From the numbers that speak for each mark, in the whole file or in this column. */
        Settled settle(long forPoint, long forComma) {
            DayOrder order = orders.keySet().stream().findFirst().orElse(DayOrder.UNSETTLED);
            String currency = currencies.keySet().stream().findFirst().orElse("");
            if ((forPoint > 0) == (forComma > 0)) {
                return new Settled(order, DecimalMark.UNSETTLED, false, currency);
            }
            DecimalMark mark = forPoint > 0 ? DecimalMark.POINT : DecimalMark.COMMA;
            long multiplied = mark == DecimalMark.POINT ? openCommas : openPoints;
            // In an int, the mark itself is suspect too: `12,000` is seldom twelve.
            long open = isInt ? openPoints + openCommas : multiplied;
            return new Settled(order, mark, open > forPoint + forComma, currency);
        }
    }
}
