package dev.clinker.format.convert;

import dev.clinker.format.BadFile;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FileSpellings.DecimalMark;
import dev.clinker.format.schema.FileSpellings.Settled;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads an int, a float or a decimal, in one column of one file. */
final class NumberParser implements ValueParser {
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[+-]?\\d{1,3}\\.000");
    private static final String SEPARATORS = "set `decimal_separator` and `thousands_separator` to the file's marks";
    private static final Pattern DIGITS_AND_MARKS = Pattern.compile("[+-]?[0-9.,'’\\p{Z}]*+");
    private static final String FOREIGN = "; a number has the digits 0 to 9, one sign at most, and no unit, so read "
            + "such text as `string` and clean it in a transform, or list it in `null_values`";
    private static final String ONE_CURRENCY = "; declare the column as `string`, and part the currency from the "
            + "amount in a transform";
    /** Bounds the work on a number that only its trailing zeros keep out of range. */
    private static final int LONGEST_PADDED = 400;
    /** The least that a spreadsheet shows with an exponent, and so saves without its last digits. */
    private static final long LEAST_CUT = 100_000_000_000L;

    private final String column;
    private final Kind kind;
    private final Separators separators;
    private final boolean readsPlainNumbers;
    private final @Nullable Integer precision;
    private final @Nullable Integer scale;
    private final @Nullable Settled settled;
    /** The first currency sign that any thread meets, in a column whose first records have none. */
    private final AtomicReference<String> lateCurrency = new AtomicReference<>("");

    /** @param settled null to read no currency sign and no accountant's minus */
    NumberParser(DeclaredColumn column, Separators separators, @Nullable Settled settled) {
        this.column = column.name();
        this.kind = column.type().kind();
        this.separators = separators;
        this.readsPlainNumbers = separators.readsPlainNumbers();
        this.precision = column.precision();
        this.scale = column.scale();
        this.settled = settled;
    }

    static BadFile twoCurrencies(String column, String evidence, long line) {
        return new BadFile("column `" + column + "` has amounts in two currencies: " + evidence + ONE_CURRENCY, line);
    }

    /** @throws BadFile if it is the second currency to turn up after the first records */
    @Override
    public @Nullable Value parse(byte[] bytes, int start, int end) {
        Value value = readsPlainNumbers ? parsePlain(bytes, start, end) : null;
        if (value != null) {
            return value;
        }
        Amounts.Bare bare = bare(StringValue.slice(bytes, start, end));
        StringValue plain = bare == null ? null : separators.normalize(bare.number());
        if (bare == null || plain == null || isOtherCurrency(bare) || isInDoubt(bare.number())) {
            return null;
        }
        value = parsePlain(plain.bytes(), plain.start(), plain.end());
        if (value != null && settled != null && settled.currency().isEmpty() && !bare.currency().isEmpty()) {
            noteLateCurrency(bare.currency());
        }
        return value;
    }

    @Override
    public @Nullable Value fit(Value value) {
        if (!(value instanceof DecimalValue number)) {
            return value;
        }
        DecimalValue scaled = scale == null ? number : Decimals.rescale(number, scale);
        boolean tooLong = scaled != null && precision != null && scaled.toBigDecimal().precision() > precision;
        return tooLong ? null : scaled;
    }

    @Override
    public String explain(StringValue text) {
        Amounts.Bare bare = bare(text);
        if (bare == null) {
            return "is not " + TypeNames.of(kind) + hint(text.toString());
        }
        StringValue plain = separators.normalize(bare.number());
        if (plain == null || !NumberText.isNumber(plain.bytes(), plain.start(), plain.end())) {
            return "is not " + TypeNames.of(kind) + underFileMark(bare.number()) + hint(bare.number().toString());
        }
        if (settled != null && isOtherCurrency(bare)) {
            return "is in another currency than the column's first records, which have `" + settled.currency() + "`"
                    + ONE_CURRENCY;
        }
        if (kind == Kind.INT && (mayBeThousands(plain) || isInDoubt(bare.number()))) {
            return "may be a whole number or thousands; " + SEPARATORS;
        }
        if (kind == Kind.INT && isCut(plain)) {
            return "lacks its last digits, as a long number does once a spreadsheet has saved it; export the column "
                    + "as text, or if the number is meant to be round, declare it as `decimal` or `float`";
        }
        DecimalValue exact = withoutPadding(plain);
        if (exact != null && kind == Kind.INT && exact.scale() > 0) {
            return "is not a whole number; declare the column as `decimal` or `float`, or if that mark parts "
                    + "thousands, " + SEPARATORS;
        }
        if (exact != null && scale != null && exact.scale() > scale) {
            return "would have to be rounded to fit the column's `scale` of " + scale;
        }
        if (exact != null && precision != null) {
            return "has more digits than the column's `precision` of " + precision;
        }
        return "is beyond the range of " + TypeNames.of(kind);
    }

    private @Nullable Value parsePlain(byte[] bytes, int start, int end) {
        if (kind == Kind.INT) {
            IntValue number = NumberText.parseInt(bytes, start, end);
            return number != null ? number : whole(StringValue.slice(bytes, start, end));
        }
        if (kind == Kind.FLOAT) {
            return NumberText.parseFloat(bytes, start, end);
        }
        DecimalValue number = NumberText.parseDecimal(bytes, start, end);
        if (number == null && scale != null) {
            number = withoutPadding(StringValue.slice(bytes, start, end));
        }
        return number == null ? null : fit(number);
    }

    private @Nullable IntValue whole(StringValue plain) {
        return mayBeThousands(plain) || isCut(plain) ? null : exactInt(plain);
    }

    private static @Nullable IntValue exactInt(StringValue plain) {
        DecimalValue exact = withoutPadding(plain);
        return exact != null && exact.scale() == 0 && exact.isCompact() ? new IntValue(exact.coefficient()) : null;
    }

    private Amounts.@Nullable Bare bare(StringValue text) {
        return settled == null ? new Amounts.Bare(text, "") : Amounts.bare(text);
    }

    private boolean isOtherCurrency(Amounts.Bare bare) {
        return settled != null && !settled.currency().isEmpty() && !bare.currency().isEmpty()
                && !settled.currency().equals(bare.currency());
    }

    /** Which record comes second would depend on the threads, so the whole file fails. */
    private void noteLateCurrency(String sign) {
        String first = lateCurrency.updateAndGet(known -> known.isEmpty() ? sign : known);
        if (!first.equals(sign)) {
            throw twoCurrencies(column, NameList.quoted(new TreeSet<>(List.of(first, sign))), 0);
        }
    }

    private boolean mayBeThousands(StringValue plain) {
        return !separators.knowsDecimalMark() && MAYBE_THOUSANDS.matcher(plain.toString()).matches();
    }

    /** Whether the mark in an int such as {@code 12,000} is one that too little in the file speaks for. */
    private boolean isInDoubt(StringValue number) {
        return kind == Kind.INT && separators instanceof Separators.Found found && found.inDoubt()
                && Amounts.holds(number, (byte) ',') && Amounts.markShownBy(number) == DecimalMark.UNSETTLED;
    }

    /** Whether it is a long int, written as text, whose exponent supplies its last digits. */
    private boolean isCut(StringValue plain) {
        if (separators.equals(Separators.Given.OF_DIGITS)) {
            return false;
        }
        IntValue number = exactInt(plain);
        return number != null && (number.value() >= LEAST_CUT || number.value() <= -LEAST_CUT)
                && new BigDecimal(plain.toString()).scale() < 0;
    }

    /** Says what the file's own decimal mark has to do with a number that is not read. */
    private String underFileMark(StringValue number) {
        if (!(separators instanceof Separators.Found found) || found.mark() == DecimalMark.UNSETTLED) {
            return "";
        }
        boolean comma = found.mark() == DecimalMark.COMMA;
        if (Amounts.ungrouped(number, comma ? DecimalMark.POINT : DecimalMark.COMMA) == null) {
            return "";
        }
        return Amounts.ungrouped(number, found.mark()) == null
                ? " in this file, whose first records have a decimal " + (comma ? "comma" : "point")
                : " with one reading: too few of the file's numbers show that its decimal mark is a "
                        + (comma ? "comma" : "point");
    }

    /** The number at the smallest scale that holds it, or null if it is none or no decimal holds it. */
    private static @Nullable DecimalValue withoutPadding(StringValue plain) {
        if (plain.byteLength() > LONGEST_PADDED || !NumberText.isNumber(plain.bytes(), plain.start(), plain.end())) {
            return null;
        }
        try {
            StringValue shortest = StringValue.of(new BigDecimal(plain.toString()).stripTrailingZeros().toString());
            return NumberText.parseDecimal(shortest.bytes(), shortest.start(), shortest.end());
        } catch (NumberFormatException | ArithmeticException hugeExponent) {
            return null;
        }
    }

    private static String hint(String text) {
        if (text.chars().noneMatch(Character::isDigit)) {
            return "; if it means that there is no value, list it in `null_values` and make the column nullable";
        }
        boolean foreign = !DIGITS_AND_MARKS.matcher(text).matches();
        boolean marked = StringUtils.countMatches(text, '.') > (foreign ? 1 : 0)
                || text.chars().anyMatch(mark -> ",'’".indexOf(mark) >= 0 || Character.isSpaceChar(mark));
        return (marked ? "; if its marks part decimals or thousands, " + SEPARATORS : "") + (foreign ? FOREIGN : "");
    }
}
