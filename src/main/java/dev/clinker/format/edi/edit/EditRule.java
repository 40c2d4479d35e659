package dev.clinker.format.edi.edit;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.path.SegmentPath.SegmentPattern;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.segment.QualifiedPosition;
import dev.clinker.format.edi.segment.Repetitions;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.record.Category;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The paths of one rule, checked. Immutable. */
public final class EditRule {

    private final String record;
    private final SegmentPattern pattern;
    private final Drop drop;
    private final List<EditTarget> targets = new ArrayList<>();
    private final List<SegmentPath> keys = new ArrayList<>();

    /** What a rule removes. */
    public enum Drop {
        NOTHING,
        SEGMENT,
        BLOCK
    }

    /**
     * A rule as it is written.
     *
     * @param keys the paths of its {@code lookup}
     */
    public record Written(SourceText record, Spanned<Drop> drop, List<Assigned> set, List<SourceText> keys) {}

    /** @param readsItem whether the path's expression reads {@code it} */
    public record Assigned(SourceText path, boolean readsItem) {}

    private EditRule(Written written, SegmentPattern pattern) {
        this.record = written.record().text();
        this.pattern = pattern;
        this.drop = written.drop().value();
    }

    /** Whole only if no mistake is reported. */
    public static Optional<EditRule> compile(Written written, EditDialect dialect, Diagnostics diagnostics) {
        Optional<EditRule> rule = SegmentPath.pattern(written.record(), dialect.paths(), diagnostics)
                .map(pattern -> new EditRule(written, pattern));
        rule.ifPresent(found -> found.add(written, dialect, diagnostics));
        return rule;
    }

    /** As it is written. */
    String record() {
        return record;
    }

    SegmentPattern pattern() {
        return pattern;
    }

    Drop drop() {
        return drop;
    }

    List<EditTarget> targets() {
        return targets;
    }

    /** The first item at each path of its {@code lookup}. */
    List<Value> keyIn(Segment segment) {
        if (keys.isEmpty()) {
            return List.of();
        }
        return keys.stream()
                .map(key -> key.target().filter().test(segment) ? keyAt(key.selector(), segment) : Value.NULL)
                .toList();
    }

    /** A segment has one match, which must not be written over a repetition that has another key. */
    private Value keyAt(Selector key, Segment segment) {
        Value first = key.first(segment);
        if (key instanceof Position position
                && targets.stream().anyMatch(target -> target.repeatsIn(position.element()))
                && key.anyValue(segment, other -> !(other instanceof NullValue) && !other.equals(first))) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD, "its repetitions have different keys for `lookup`; "
                    + "pick one in both `on` and `set`, as in `PID-3[5=MR]-1` or `PID-3[1]-1`");
        }
        return first;
    }

    private String id() {
        return pattern.ids().getFirst();
    }

    private void add(Written written, EditDialect dialect, Diagnostics diagnostics) {
        if (drop != Drop.NOTHING && dialect.headers().contains(id())) {
            diagnostics
                    .error(Code.CONFLICT, written.drop().span(), "`" + id() + "` is a header, which no rule can drop")
                    .help("to leave out whole messages, `filter` their rows in a transform");
        }
        written.keys().forEach(key -> inSegment(key, dialect, diagnostics).ifPresent(keys::add));
        for (Assigned assigned : written.set()) {
            inSegment(assigned.path(), dialect, diagnostics)
                    .ifPresent(path -> addTarget(assigned, path, dialect, diagnostics));
        }
    }

    private Optional<SegmentPath> inSegment(SourceText text, EditDialect dialect, Diagnostics diagnostics) {
        Optional<SegmentPath> path = SegmentPath.compile(text, dialect.paths(), diagnostics);
        if (path.isPresent() && !(path.get().anchors().isEmpty() && path.get().target().ids().equals(pattern.ids()))) {
            diagnostics.error(Code.CONFLICT, text.span(),
                    "the path `" + text.text() + "` must lie in the rule's own segment, `" + id() + "`")
                    .help("give another segment a rule of its own; to read one, make it a column of the source");
            return Optional.empty();
        }
        return path;
    }

    private void addTarget(Assigned assigned, SegmentPath path, EditDialect dialect, Diagnostics diagnostics) {
        SourceText text = assigned.path();
        QualifiedPosition shifted = path.selector() instanceof QualifiedPosition found ? found : null;
        if (!((shifted == null ? path.selector() : shifted.offset()) instanceof Position position)) {
            refuse(text, "it names a delimiter or an end of a range, not an item", diagnostics);
            return;
        }
        EditTarget target = new EditTarget(text.text(), path.target().filter(), position,
                shifted == null ? null : shifted.qualifier(), assigned.readsItem());
        dialect.refusal(id(), position.element()).or(() -> tooFar(position)).or(() -> overlap(target))
                .ifPresent(problem -> refuse(text, problem, diagnostics));
        targets.add(target);
    }

    private static Optional<String> tooFar(Position position) {
        int repetition = position.repetitions() instanceof Repetitions.Nth nth ? nth.number() : 1;
        int part = Math.max(repetition, Math.max(position.component(), position.subcomponent()));
        return position.element() > PositionNames.HIGHEST || part > Leaf.MOST
                ? Optional.of("no segment has so many parts")
                : Optional.empty();
    }

    /** Paths that filter the segment differently may never meet, so only a message can tell. */
    private Optional<String> overlap(EditTarget target) {
        return targets.stream()
                .filter(other -> other.overlaps(target) && filterOf(other).equals(filterOf(target)))
                .findFirst()
                .map(other -> "`" + other.path() + "` sets the same item; give each a rule of its own");
    }

    private String filterOf(EditTarget target) {
        String afterId = target.path().substring(id().length());
        return afterId.startsWith("[") ? afterId.substring(0, afterId.indexOf(']')) : "";
    }

    private static void refuse(SourceText path, String problem, Diagnostics diagnostics) {
        diagnostics.error(Code.CONFLICT, path.span(), "`" + path.text() + "` cannot be set: " + problem);
    }
}
