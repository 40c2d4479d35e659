package dev.clinker.format.hl7;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.edi.TextLines;
import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.path.PathToken;
import dev.clinker.format.edi.path.PositionResolver;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.path.StepNames;
import dev.clinker.format.edi.path.Steps;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Repetitions;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * What the ids and steps of a path mean in HL7.
 *
 * @param checked whether ids and numbers must exist in v2.5, as names always must
 */
record Hl7Paths(boolean checked) implements PathDialect {
    private static final List<String> LEVELS = List.of("field", "component", "subcomponent");
    /** OBX-5 and NTE-3, whose repetitions make up one value. */
    private static final int RESULT = 5;
    private static final int NOTE = 3;
    private static final String OTHER_VERSIONS = "for messages of another version, set the option `version`";

    @Override
    public boolean hasShortSteps() {
        return false;
    }

    @Override
    public Set<String> trailers() {
        return Set.of("BTS", "FTS");
    }

    @Override
    public Optional<List<String>> ids(PathToken id, PathDiagnostics mistakes) {
        String text = id.text();
        if (!FramingIds.isWellFormed(text)) {
            mistakes.report(id.span(), "`" + text + "` is not a segment's id, which is three capitals or digits")
                    .help("write a path like `PID-5-1`");
            return Optional.empty();
        }
        if (checked && !Hl7Standard.isLocal(text) && Hl7Standard.V25.segment(text).isEmpty()) {
            mistakes.report(id.span(), "HL7 v2.5 has no segment `" + text + "`")
                    .help(OTHER_VERSIONS)
                    .suggest(text, Hl7Standard.V25.segmentsNear(text));
            return Optional.empty();
        }
        return Optional.of(List.of(text));
    }

    @Override
    public Optional<Selector> selector(Steps steps, PathDiagnostics mistakes) {
        String id = steps.id().text();
        return PositionResolver.of(steps, LEVELS, (before, step) -> number(id, before, step, mistakes), mistakes)
                .map(position -> FramingIds.isHeader(SegmentId.of(id)) ? inHeader(position) : position);
    }

    @Override
    public Selector ofOneValue(SegmentPath path, DeclaredColumn column) {
        Selector items = path.selector();
        if (!reads(path, "OBX", RESULT) && !reads(path, "NTE", NOTE)) {
            return items;
        }
        boolean isText = TextLines.fit(column);
        return Selector.of(segment -> {
            List<Value> repetitions = new ArrayList<>(1);
            items.anyValue(segment, item -> !repetitions.add(item));
            if (repetitions.size() == 1) {
                return repetitions.getFirst();
            }
            return isText ? TextLines.join(repetitions) : onlyOne(repetitions, path.target().ids().getFirst());
        });
    }

    @Override
    public boolean continues(SegmentPath path) {
        return reads(path, "NTE", NOTE);
    }

    private static boolean reads(SegmentPath path, String id, int field) {
        return path.target().ids().contains(id) && path.selector() instanceof Position item && item.element() == field;
    }

    private static Value onlyOne(List<Value> repetitions, String id) {
        repetitions.removeIf(NullValue.class::isInstance);
        if (repetitions.size() > 1) {
            String field = id + "-" + (id.equals("OBX") ? RESULT : NOTE);
            throw new RecordFailure("`" + field + "` holds " + repetitions.size() + " values, but the column has room "
                    + "for one; give it `multiple: true`, or pick one, as in `" + field + "[1]`");
        }
        return repetitions.isEmpty() ? Value.NULL : repetitions.getFirst();
    }

    /** A header's field 1 is the separator itself, and its field 2 has no parts, whatever it looks like. */
    private static Selector inHeader(Position position) {
        if (position.element() > 2) {
            return position.movedBy(-1);
        }
        if (position.component() > 1 || position.subcomponent() > 1
                || (position.repetitions() instanceof Repetitions.Nth nth && nth.number() > 1)) {
            return Selector.of(header -> Value.NULL);
        }
        return position.element() == 1
                ? Selector.of(header -> StringValue.of(Character.toString(header.syntax().element())))
                : Selector.of(header -> header.element(1));
    }

    private Optional<Integer> number(String id, List<Integer> before, PathToken step, PathDiagnostics mistakes) {
        boolean isNumber = StringUtils.isNumeric(step.text());
        if (isNumber && !checked) {
            return PositionResolver.counted(step, mistakes);
        }
        Optional<Hl7Definition> whole = Hl7Standard.V25.segment(id);
        for (int number : before) {
            whole = whole.flatMap(outer -> outer.part(number));
        }
        Hl7Definition known = whole.filter(part -> !part.varies()).orElse(null);
        String place = id + before.stream().map(number -> "-" + number).collect(Collectors.joining());
        String level = LEVELS.get(before.size());
        if (!isNumber) {
            return named(step, known == null ? List.of() : known.names(), place, level, mistakes);
        }
        if (known != null && step.number() > known.size()) {
            mistakes.report(step.span(), "`" + place + "` has no " + level + " " + step.text() + " in HL7 v2.5, where "
                    + (known.size() == 1 ? "it has no parts" : "its last is " + known.size())).help(OTHER_VERSIONS);
            return Optional.empty();
        }
        return PositionResolver.counted(step, mistakes);
    }

    private static Optional<Integer> named(PathToken step, List<String> names, String place, String level,
            PathDiagnostics mistakes) {
        int index = StepNames.indexOf(names, step);
        if (index >= 0) {
            return Optional.of(index + 1);
        }
        mistakes.report(step.span(), "`" + place + "` has no " + level + " named `" + step.text() + "` in HL7 v2.5")
                .help(names.isEmpty() ? "its parts have no names: use a number" : "it has " + Suggestions.list(names))
                .suggest(step.text(), names);
        return Optional.empty();
    }
}
