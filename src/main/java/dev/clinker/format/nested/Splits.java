package dev.clinker.format.nested;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.SplitToRows;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records that {@code split_to_rows} makes of one, each only when asked for, since the entries multiply. */
final class Splits {
    private final TreeFile file;
    private final List<SplitToRows> entries;
    private final long line;
    /** One for each entry that is being applied, the latest on top. */
    private final Deque<Level> levels = new ArrayDeque<>();
    private @Nullable FlatRecord whole;

    Splits(TreeFile file, FlatRecord whole, long line) {
        this.file = file;
        this.entries = file.plan().splits();
        this.whole = whole;
        this.line = line;
    }

    /** Null after the last. A record with a fault is not split further. */
    @Nullable
    FlatRecord next() {
        FlatRecord record = whole == null ? advance() : whole;
        whole = null;
        while (record != null && record.fault() == null && levels.size() < entries.size()) {
            SplitToRows entry = entries.get(levels.size());
            List<Node> found = record.get(entry.field().value());
            if (found.size() > 1 && file.plan().dialect() == TreeDialect.OBJECTS) {
                record.fail(TreeDialect.OBJECTS.repeated(entry.field().value(), found.size()));
            } else {
                file.resources().checkpoint().run();
                levels.push(new Level(entry, record, occurrences(found)));
                record = advance();
            }
        }
        return record;
    }

    /** The next record of the latest entry that has one left. */
    private @Nullable FlatRecord advance() {
        while (!levels.isEmpty()) {
            FlatRecord record = levels.element().next();
            if (record != null) {
                return record;
            }
            levels.pop();
        }
        return null;
    }

    private static List<Node> occurrences(List<Node> found) {
        if (found.size() == 1 && found.getFirst() instanceof Node.Items(List<Node> items)) {
            return items;
        }
        List<Node> present = new ArrayList<>(found);
        present.removeIf(Flattener::isNull);
        return present;
    }

    /** One entry, applied to one record. */
    private final class Level {
        private final SplitToRows entry;
        private final String field;
        private final FlatRecord outer;
        private final Iterator<Node> occurrences;
        private int position;

        Level(SplitToRows entry, FlatRecord outer, List<Node> occurrences) {
            this.entry = entry;
            this.field = entry.field().value();
            this.outer = outer;
            this.occurrences = occurrences.iterator();
        }

        @Nullable
        FlatRecord next() {
            position++;
            if (occurrences.hasNext()) {
                return numbered(outer.replacing(field, fieldsOf(occurrences.next())));
            }
            return position == 1 && entry.keepEmpty() ? withoutOccurrence() : null;
        }

        private FlatRecord fieldsOf(Node occurrence) {
            Flattener flattener = new Flattener(file, levels.size(), line);
            FlatRecord inner = entry.mode() == SplitToRows.Mode.EXTRACT
                    ? flattener.lifted(occurrence, field.substring(field.lastIndexOf('.') + 1))
                    : flattener.named(occurrence, field);
            for (String name : inner.fields().keySet()) {
                if (!name.equals(field) && outer.fields().containsKey(name)) {
                    checkShared(name, inner);
                }
            }
            return inner;
        }

        /** An occurrence may repeat a field of its record, but not replace it. */
        private void checkShared(String name, FlatRecord inner) {
            if (entry.mode() == SplitToRows.Mode.SPLIT) {
                inner.fail(file.plan().dialect().repeated(name, 2));
                return;
            }
            Value own = RowMaker.together(outer.get(name)).untyped();
            Value other = RowMaker.together(inner.get(name)).untyped();
            if (!Values.equal(own, other)) {
                inner.fail(new RecordFailure(Category.MALFORMED_RECORD, "the field " + ValueText.quote(name) + " is "
                        + ValueText.quote(own) + " in the record, but " + ValueText.quote(other) + " in its `" + field
                        + "`; `mode: split` in `split_to_rows` keeps both, the second as `" + field + "." + name + "`")
                        .inField(name).withValue(own));
            }
        }

        private FlatRecord numbered(FlatRecord record) {
            Spanned<String> column = entry.positionColumn();
            checkPositionIsFree(record);
            if (column != null && (file.noteDeclared(column.value()) || file.carries(column.value(), line))) {
                record.fields().putIfAbsent(column.value(), List.of(Node.of(new IntValue(position))));
            }
            return record;
        }

        private FlatRecord withoutOccurrence() {
            FlatRecord record = outer.replacing(field, new FlatRecord());
            record.markKeptEmpty();
            checkPositionIsFree(record);
            return record;
        }

        private void checkPositionIsFree(FlatRecord record) {
            Spanned<String> column = entry.positionColumn();
            if (column != null && record.fields().containsKey(column.value())) {
                record.fail(new RecordFailure(Category.MALFORMED_RECORD, "the record has a field `" + column.value()
                        + "` of its own; give the `position_column` another name").inField(column.value()));
            }
        }
    }
}
