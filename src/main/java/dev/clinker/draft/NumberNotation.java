package dev.clinker.draft;

import dev.clinker.format.convert.Amounts;
import dev.clinker.format.schema.FileSpellings.DecimalMark;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.StringValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A way to write numbers, with any grouping or accountant's minus. An output writes them plainly. */
enum NumberNotation {
    DECIMAL_COMMA(DecimalMark.COMMA, ","),
    DECIMAL_POINT(DecimalMark.POINT, ".");

    private static final Pattern GROUPING = Pattern.compile("\\d([^\\d])\\d{3}(?!\\d)");

    private final DecimalMark mark;
    private final String point;

    NumberNotation(DecimalMark mark, String point) {
        this.mark = mark;
        this.point = point;
    }

    static boolean isAny(String text) {
        return Stream.of(values()).anyMatch(notation -> notation.plain(text) != null);
    }

    /** Whether it is a number with a currency sign. */
    static boolean isMoney(String text) {
        Amounts.Bare bare = Amounts.bare(StringValue.of(text));
        return bare != null && !bare.currency().isEmpty() && isAny(bare.number().toString());
    }

    String point() {
        return point;
    }

    /** The text as an output would write it; null unless it is a number that loses no digit and no currency sign. */
    @Nullable
    String plain(String text) {
        Amounts.Bare bare = text.startsWith("+") ? null : Amounts.bare(StringValue.of(text));
        StringValue plain = bare == null || !bare.currency().isEmpty() ? null : Amounts.ungrouped(bare.number(), mark);
        return plain != null && TextTypes.isDecimal(plain.toString()) ? plain.toString() : null;
    }

    @Nullable
    BigDecimal read(String text) {
        String plain = plain(text);
        return plain == null ? null : new BigDecimal(plain);
    }

    /** Whether they are all numbers, with one mark between their groups of digits. */
    boolean readsAll(List<String> texts) {
        return !texts.isEmpty() && texts.stream().allMatch(text -> plain(text) != null) && groupings(texts).size() < 2;
    }

    /** Whether it reads them all, and one has a fraction that cannot be a group of digits. */
    boolean isEvidentIn(List<String> texts) {
        NumberNotation other = this == DECIMAL_COMMA ? DECIMAL_POINT : DECIMAL_COMMA;
        return readsAll(texts) && texts.stream().anyMatch(text -> text.contains(point) && other.plain(text) == null);
    }

    /** The marks that group the digits in these numbers, with one space for all kinds of it. */
    Set<String> groupings(List<String> texts) {
        return texts.stream()
                .flatMap(text -> GROUPING.matcher(StringUtils.substringBefore(text, point)).results())
                .map(found -> Spaces.trim(found.group(1)).isEmpty() ? " " : found.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
