package dev.clinker.format.edi;

import dev.clinker.format.convert.Spellings;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NumberText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The spellings of numbers and dates that the message formats have besides the standard ones. */
public final class MessageSpellings implements Spellings.Extra {
    public static final Spellings HL7 = of(false, false);
    public static final Spellings X12 = of(false, true);
    public static final Spellings EDIFACT = of(true, true);
    public static final Spellings SWIFT = of(true, true);

    private static final int SHORT_DATE = 6;
    private static final int YEAR_DIGITS = 4;
    private static final int FIRST_YEAR_OF_LAST_CENTURY = 80;
    private static final int NANO_DIGITS = 9;
    private static final Pattern STAMP = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)"
            + "(?:(\\d\\d)(?:(\\d\\d)(?:(\\d\\d)(?:\\.(\\d{1,9}))?)?)?)?([+-]\\d\\d(?:\\d\\d)?)?");
    /** A day as {@code YYMMDD} and a time, or a second day. Read as {@code CCYY}, it is not of this century. */
    private static final Pattern SHORT_STAMP = Pattern
            .compile("(?!20)\\d\\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01])\\d{4}(?:\\d\\d)?(?!\\d)");

    private static final Pattern RANGE = Pattern.compile("\\d{8}-\\d{8}");
    private static final int RANGE_LENGTH = "CCYYMMDD-CCYYMMDD".length();

    private final boolean decimalComma;
    private final boolean shortYears;

    private MessageSpellings(boolean decimalComma, boolean shortYears) {
        this.decimalComma = decimalComma;
        this.shortYears = shortYears;
    }

    private static Spellings of(boolean decimalComma, boolean shortYears) {
        return Spellings.STANDARD.withEmpty(Spellings.Empty.IS_NULL)
                .withExtra(new MessageSpellings(decimalComma, shortYears));
    }

    @Override
    public @Nullable Value read(Kind kind, StringValue text) {
        if (kind.isNumber()) {
            return number(kind, text);
        }
        if (kind != Kind.DATE && kind != Kind.DATE_TIME) {
            return null;
        }
        String written = text.toString();
        if (written.length() == RANGE_LENGTH && RANGE.matcher(written).matches()) {
            throw isRange(text);
        }
        if (shortYears && SHORT_STAMP.matcher(written).lookingAt()) {
            throw new RecordFailure(ValueText.quote(text) + " seems to start with a year of two digits, not with the "
                    + "year " + written.substring(0, YEAR_DIGITS) + "; give the column a `format` that says which, "
                    + "such as `%y%m%d%H%M`").withValue(text.detached());
        }
        try {
            return stamp(kind, kind == Kind.DATE && shortYears ? withCentury(written) : written);
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    /** For a range in a column of one date. */
    public static RecordFailure isRange(StringValue text) {
        return new RecordFailure(ValueText.quote(text) + " is a range of dates; read its ends by adding `.from` or "
                + "`.to` to the column's `path`").withValue(text.detached());
    }

    /** Explains a failure itself, since the standard advice names options that these formats do not have. */
    private Value number(Kind kind, StringValue text) {
        byte[] plain = Arrays.copyOfRange(text.bytes(), text.start(), text.end());
        int comma = Syntax.indexOf(plain, 0, plain.length, decimalComma ? ',' : Syntax.NONE);
        if (comma < plain.length) {
            plain[comma] = '.';
        }
        Value value = kind == Kind.INT ? whole(plain) : fractional(kind, plain);
        if (value != null) {
            return value;
        }
        String problem = " is not a number";
        if (NumberText.isNumber(plain, 0, plain.length)) {
            problem = kind == Kind.INT
                    ? " is not a whole number that an int holds; declare the column as `decimal`"
                    : " has more digits than a " + kind + " holds";
        }
        throw new RecordFailure(ValueText.quote(text) + problem).withValue(text.detached());
    }

    private static @Nullable Value fractional(Kind kind, byte[] plain) {
        return kind == Kind.FLOAT
                ? NumberText.parseFloat(plain, 0, plain.length)
                : NumberText.parseDecimal(plain, 0, plain.length);
    }

    private static @Nullable Value whole(byte[] plain) {
        DecimalValue exact = NumberText.parseDecimal(plain, 0, plain.length);
        DecimalValue whole = exact == null ? null : Decimals.rescale(exact, 0);
        return whole != null && whole.isCompact() ? new IntValue(whole.coefficient()) : null;
    }

    /** {@code YYMMDD} as {@code CCYYMMDD}; any other text as it is. */
    public static String withCentury(String text) {
        if (text.length() != SHORT_DATE || !StringUtils.isNumeric(text)) {
            return text;
        }
        return (Integer.parseInt(text, 0, 2, 10) >= FIRST_YEAR_OF_LAST_CENTURY ? "19" : "20") + text;
    }

    private static @Nullable Value stamp(Kind kind, String text) {
        Matcher parts = STAMP.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        int nano = parts.group(7) == null
                ? 0
                : Integer.parseInt(StringUtils.rightPad(parts.group(7), NANO_DIGITS, '0'));
        LocalDate day = LocalDate.of(part(parts, 1), part(parts, 2), part(parts, 3));
        LocalDateTime time = day.atTime(part(parts, 4), part(parts, 5), part(parts, 6), nano);
        ZoneOffset offset = parts.group(8) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(8));
        if (kind == Kind.DATE) {
            return DateValue.of(day);
        }
        long second = time.toEpochSecond(offset);
        return DateTimeValue.inRange(second) ? new DateTimeValue(second, nano) : null;
    }

    private static int part(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}
