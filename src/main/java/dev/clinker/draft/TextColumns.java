package dev.clinker.draft;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Gives types to the columns of a format whose values are all text. */
final class TextColumns {
    /** More groups of three than this, or plain spaces between them, are likelier an address or an id. */
    private static final Pattern GROUPED = Pattern.compile("-?\\d{1,3}(?:[.,'’\\u00A0\\u202F]\\d{3}){1,2}");
    private static final Pattern CENTS = Pattern.compile(",\\d\\d(?!\\d)");

    private TextColumns() {}

    /** What the rest of a file says of the commas in its numbers. */
    enum Commas {
        /** Semicolons part its cells, as they do where the comma is the decimal mark. */
        LIKELY_DECIMAL,
        UNKNOWN,
        /** Its format writes numbers with a point, or a quoted {@code 1,2} may as well be a list. */
        UNLIKELY_DECIMAL
    }

    /** @param proposal whose columns are all {@linkplain ProposedColumn#text text} so far */
    static void type(FileSample sample, Proposal proposal, Commas commas) throws IOException {
        List<Row> rows = sample.rows(proposal);
        List<Texts> columns = IntStream.range(0, proposal.columns.size())
                .mapToObj(position -> Texts.of(rows, position))
                .toList();
        Optional<NumberNotation> shown = notationShown(columns, commas);
        boolean guessed = shown.isEmpty() && commas == Commas.LIKELY_DECIMAL
                && columns.stream().anyMatch(Texts::mayBeGrouped);
        NumberNotation notation = guessed ? NumberNotation.DECIMAL_COMMA : shown.orElse(NumberNotation.DECIMAL_POINT);
        Set<String> groupings = new TreeSet<>();
        for (int position = 0; position < columns.size(); position++) {
            Texts texts = columns.get(position);
            ProposedColumn column = proposal.columns.get(position);
            InferredType typing = texts.typing();
            Set<String> own = notation.groupings(texts.values());
            if (texts.needs(notation, guessed || shown.isPresent())
                    && (groupings.isEmpty() || groupings.containsAll(own))) {
                typing = texts.typingIn(notation);
                groupings.addAll(own);
            } else if (notation == NumberNotation.DECIMAL_COMMA && typing.kind() == Kind.DECIMAL) {
                typing = InferredType.text("CHECK: has points, though other columns have decimal commas");
            } else if (column.isMultiple() && !typing.format().isEmpty()) {
                typing = InferredType.TEXT;
            }
            proposal.columns.set(position, column.typed(typing, texts.hasGaps() || rows.isEmpty()));
        }
        if (notation == NumberNotation.DECIMAL_COMMA) {
            proposal.option("decimal_separator", notation.point(), guessed
                    ? "CHECK: a guess from the semicolons, since no number shows it: 1.200 is read as 1200"
                    : "the output has the same digits, with a point");
        }
        groupings.forEach(grouping -> proposal.option("thousands_separator", grouping, "the output has none"));
    }

    private static boolean isGrouped(String text) {
        return GROUPED.matcher(text).matches();
    }

    /** The one that most columns show, if any does. */
    private static Optional<NumberNotation> notationShown(List<Texts> columns, Commas commas) {
        long forPoint = columns.stream().filter(texts -> NumberNotation.DECIMAL_POINT.isEvidentIn(texts.values()))
                .count();
        long forComma = columns.stream()
                .filter(texts -> NumberNotation.DECIMAL_COMMA.isEvidentIn(texts.values()))
                .filter(texts -> commas != Commas.UNLIKELY_DECIMAL || texts.hasCents())
                .count();
        if (forComma > 0 && (commas == Commas.UNLIKELY_DECIMAL ? forPoint == 0 : forComma >= forPoint)) {
            return Optional.of(NumberNotation.DECIMAL_COMMA);
        }
        return forPoint > 0 ? Optional.of(NumberNotation.DECIMAL_POINT) : Optional.empty();
    }

    /**
     * The values of one column that are not empty.
     *
     * @param typing as far as their plain spelling tells
     */
    private record Texts(List<String> values, boolean hasGaps, InferredType typing) {
        static Texts of(List<Row> rows, int position) {
            List<String> all = rows.stream()
                    .map(row -> row.get(position))
                    .flatMap(value -> value instanceof ArrayValue array ? array.items().stream() : Stream.of(value))
                    .map(ValueText::of)
                    .toList();
            List<String> values = all.stream().filter(text -> !text.isEmpty()).toList();
            return new Texts(values, values.size() < all.size(), TextTypes.of(values));
        }

        /** Whether they are numbers such as {@code 1.200}, which either mark can read. */
        boolean mayBeGrouped() {
            return NumberNotation.DECIMAL_COMMA.readsAll(values)
                    && values.stream().anyMatch(text -> isGrouped(text) && StringUtils.containsAny(text, '.', ','));
        }

        boolean hasCents() {
            return values.stream().anyMatch(text -> CENTS.matcher(text).find());
        }

        /** Whether they are numbers that are not written plainly, and not codes that only look like such. */
        boolean needs(NumberNotation notation, boolean markIsKnown) {
            if (!notation.readsAll(values) || values.stream().allMatch(text -> text.equals(notation.plain(text)))) {
                return false;
            }
            if (!markIsKnown && values.stream().anyMatch(text -> text.contains(","))) {
                return false;
            }
            return notation.isEvidentIn(values)
                    || values.stream().anyMatch(TextColumns::isGrouped);
        }

        InferredType typingIn(NumberNotation notation) {
            boolean whole = values.stream().map(notation::plain)
                    .allMatch(plain -> plain != null && TextTypes.isInt(plain));
            return InferredType.of(whole ? Kind.INT : Kind.DECIMAL);
        }
    }
}
