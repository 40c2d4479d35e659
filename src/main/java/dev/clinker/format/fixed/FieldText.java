package dev.clinker.format.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.Warnings;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.schema.FixedPosition.Truncation;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.TextOutput;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.CodePoints;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.NumberText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Spells one value at a time, no longer than its field. Belongs to one thread. */
final class FieldText {
    private static final DatePattern DATE = DatePattern.of("%Y%m%d");
    private static final DatePattern DATE_TIME = DatePattern.of("%Y%m%d%H%M%S");

    private final PositionUnit counting;
    private final TextOutput output;
    private final Warnings warnings;
    private final MainframeNumbers numbers;
    private final byte space;
    private final ByteBuilder text = new ByteBuilder();

    FieldText(PositionUnit counting, TextOutput output, Warnings warnings) {
        this.counting = counting;
        this.output = output;
        this.warnings = warnings;
        this.numbers = new MainframeNumbers(output.charset());
        this.space = encodeAscii((byte) ' ');
    }

    /**
     * Leaves the value in {@link #bytes()}, and gives how many positions it takes.
     *
     * @throws RecordFailure if the field cannot hold it
     */
    int spell(Field field, Value value) {
        try {
            return field.isCoded() ? spellCoded(field, value) : spellWithin(field, value);
        } catch (RecordFailure failure) {
            throw failure.at(field.column().span());
        }
    }

    /**
     * Appends the whole field: the value and its padding, or spaces for a null.
     *
     * @throws RecordFailure if the field cannot hold it
     */
    void write(Field field, Value value, ByteBuilder out) {
        if (value instanceof NullValue) {
            fill(out, (byte) ' ', field.width());
            return;
        }
        int padding = field.width() - spell(field, value);
        int beforePadding = field.onRight() ? signLength(field, value) : text.length();
        out.append(text.array(), 0, beforePadding);
        fill(out, field.pad(), padding);
        out.append(text.array(), beforePadding, text.length());
    }

    /** Appends a field that nothing sets: its padding, which for a zoned or packed number is zero. */
    void pad(Field field, ByteBuilder out) {
        if (field.isZoned() || field.isPacked()) {
            write(field, new IntValue(0), out);
        } else {
            fill(out, field.pad(), field.width());
        }
    }

    /** Appends an ASCII character so many times. */
    void fill(ByteBuilder out, byte character, int count) {
        out.repeat(character == ' ' ? space : encodeAscii(character), count);
    }

    /** Zeros go between a minus sign and the digits. */
    private int signLength(Field field, Value value) {
        boolean zeroPadded = field.pad() == '0' && (field.isNumber() || value.kind().isNumber());
        return zeroPadded && text.length() > 0 && text.array()[0] == encodeAscii((byte) '-') ? 1 : 0;
    }

    /** As {@link #spell}, for a value that takes as many positions as it needs, and none if it is null. */
    void spellWhole(String name, Value value) {
        start(name, value);
        if (counting == PositionUnit.ENCODED_BYTES) {
            transcode(name, value);
        }
    }

    private int spellWithin(Field field, Value value) {
        start(field.name(), value);
        if (positions(text.length()) > field.width()) {
            truncate(field, value);
        }
        int positions = positions(text.length());
        if (counting == PositionUnit.ENCODED_BYTES) {
            transcode(field.name(), value);
        }
        return positions;
    }

    /** Such a number is never cut, whatever the column's {@code truncation}. */
    private int spellCoded(Field field, Value value) {
        BigInteger whole = withoutPoint(field, value);
        String plain = whole.toString();
        boolean signTakesNoRoom = field.isPacked() || field.isZoned();
        int needed = plain.length() - (signTakesNoRoom && whole.signum() < 0 ? 1 : 0);
        int room = field.isPacked() ? 2 * field.width() - 1 : field.width();
        if (needed > room) {
            throw unwritable(field.name(), value,
                    "takes " + needed + " digits, but the field holds " + room + "; raise its `width`");
        }
        if (field.isPacked()) {
            text.setLength(0);
            text.append(MainframeNumbers.packed(whole, field.width()));
            return field.width();
        }
        return spellWithin(field, StringValue.of(field.isZoned() ? numbers.zoned(whole, field.width()) : plain));
    }

    private static BigInteger withoutPoint(Field field, Value value) {
        DecimalValue number = switch (value) {
            case DecimalValue exact -> exact;
            case IntValue whole -> Decimals.of(whole.value());
            case FloatValue binary -> binary.toDecimal();
            case StringValue digits -> NumberText.parseDecimal(digits.bytes(), digits.start(), digits.end());
            case Value other -> null;
        };
        if (number == null) {
            throw unwritable(field.name(), value, "is not a number that `digits` or `implied_places` can write");
        }
        BigDecimal moved = number.toBigDecimal().movePointRight(field.impliedPlaces());
        if (moved.scale() > 0 && moved.stripTrailingZeros().scale() > 0) {
            throw unwritable(field.name(), value, "has more places than the `implied_places` of "
                    + field.impliedPlaces() + "; round it first, or give a `decimal` column that `scale`");
        }
        return moved.toBigInteger();
    }

    /** As {@link #encode} gives them. */
    ByteBuilder bytes() {
        return text;
    }

    /** In UTF-8, but in the file's own charset where its bytes are counted. */
    byte[] encode(String characters) {
        return characters.getBytes(counting == PositionUnit.ENCODED_BYTES ? output.charset() : UTF_8);
    }

    byte encodeAscii(byte character) {
        return counting == PositionUnit.ENCODED_BYTES ? encode(Character.toString(character))[0] : character;
    }

    private void start(String name, Value value) {
        text.setLength(0);
        if (!(value instanceof NullValue)) {
            append(name, value);
        }
        if (ByteSearch.lineEnd(text.array(), 0, text.length()) < text.length()) {
            throw unwritable(name, value, "holds a line break, which would end the record");
        }
    }

    private void append(String name, Value value) {
        switch (value) {
            case DateValue date -> DATE.format(text, date);
            case DateTimeValue time when time.nano() != 0 -> throw unwritable(name, value,
                    "has a fraction of a second; give the column a `format` that writes it or leaves it out");
            case DateTimeValue time -> DATE_TIME.format(text, time);
            case ArrayValue array -> throw unwritable(name, value, "is an array, which a field cannot hold");
            case MapValue map -> throw unwritable(name, value, "is a map, which a field cannot hold");
            case Value scalar -> ValueText.append(text, scalar);
        }
    }

    /** How many positions the text takes up to {@code end}. */
    private int positions(int end) {
        return switch (counting) {
            case CODE_POINTS -> CodePoints.count(text.array(), 0, end);
            case UTF_8_BYTES -> end;
            case ENCODED_BYTES -> encode(new String(text.array(), 0, end, UTF_8)).length;
        };
    }

    private void truncate(Field field, Value value) {
        Truncation truncation = field.column().layout().truncation();
        if (truncation == Truncation.ERROR) {
            throw unwritable(field.name(), value, "takes " + positions(text.length()) + " positions, but the field has "
                    + field.width() + "; raise its `width`, or set `truncation` to cut such values");
        }
        if (truncation == Truncation.WARN) {
            warnings.once("truncated " + field.name(), () -> "column `" + field.name() + "` held values that were "
                    + "cut to its `width` of " + field.width());
        }
        text.setLength(longestFit(field.width()));
    }

    /** Searches by halves for the most whole characters that fit. */
    private int longestFit(int width) {
        int fits = 0;
        int tooMany = width + 1;
        while (tooMany - fits > 1) {
            int middle = (fits + tooMany) >>> 1;
            if (positions(endAfter(middle)) <= width) {
                fits = middle;
            } else {
                tooMany = middle;
            }
        }
        return endAfter(fits);
    }

    private int endAfter(int characters) {
        return CodePoints.forward(text.array(), 0, text.length(), characters);
    }

    private void transcode(String name, Value value) {
        String characters = text.toString();
        output.firstLacking(characters).ifPresent(lacking -> {
            throw unwritable(name, value, "holds " + ValueText.quote(lacking) + ", which " + output.charset().name()
                    + " lacks; choose another `encoding`");
        });
        text.setLength(0);
        text.append(encode(characters));
    }

    private static RecordFailure unwritable(String name, Value value, String problem) {
        return Failures.unwritable(name, value, ValueText.quote(value) + " " + problem);
    }
}
