package dev.clinker.format.edi.write;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.Steps;
import dev.clinker.format.edi.path.WritablePath;
import dev.clinker.format.edi.path.WritablePath.Head;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Repetitions;
import dev.clinker.format.edi.write.SegmentTemplate.Cell;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The segments of an output's blocks, checked. Immutable once it is made. */
public final class BlockSegments {
    /** Anchors are followed by recursion. */
    private static final int MOST_ANCHORS = 32;

    private final SegmentGrammar grammar;
    private final Diagnostics diagnostics;
    private final Map<String, SegmentTemplate> headers = new HashMap<>();
    private final List<List<SegmentTemplate>> before = new ArrayList<>();
    private final List<List<SegmentTemplate>> after = new ArrayList<>();

    /** @param elsewhere the items of the block {@code header} that the format deals with by itself */
    public BlockSegments(OutputBlocks blocks, SegmentGrammar grammar, Predicate<OutputBlocks.Item> elsewhere,
            Diagnostics diagnostics) {
        this.grammar = grammar;
        this.diagnostics = diagnostics;
        Draft envelope = new Draft("", standIn("envelope", blocks.span()));
        IntStream.range(0, blocks.envelope().size())
                .forEach(index -> add(envelope, null, blocks.envelope().get(index), index, grammar.envelopeIds()));
        grammar.envelopeIds().forEach(id -> takeHeader(envelope, id, blocks.span()));
        envelope.anchored.values().forEach(stray -> diagnostics.error(Code.INVALID_VALUE, stray.whole.path().span(),
                "`envelope` takes only paths into " + Suggestions.list(grammar.envelopeIds())));
        for (OutputBlocks.Level level : blocks.levels()) {
            addLevel(level, before.isEmpty(), elsewhere);
        }
    }

    /** One of the grammar's envelope segments, or its message header. It is blank if no path names it. */
    public SegmentTemplate header(String id) {
        return Objects.requireNonNull(headers.get(id));
    }

    /** What precedes a level's inner blocks. Below the message, the first is the level's own segment. */
    public List<SegmentTemplate> before(int level) {
        return before.get(level);
    }

    public List<SegmentTemplate> after(int level) {
        return after.get(level);
    }

    /** For an output whose messages have no segments but those that its format writes. */
    public void refuseBody(Diagnostics found) {
        before(OutputBlocks.MESSAGE).forEach(stray -> found.error(Code.CONFLICT, stray.whole().path().span(),
                "with `acknowledge`, `header` takes only paths into `" + grammar.messageHeader() + "`"));
    }

    private void addLevel(OutputBlocks.Level level, boolean isMessage, Predicate<OutputBlocks.Item> elsewhere) {
        OutputBlocks.Item whole = standIn(level.name().value(), level.name().span());
        Draft opening = new Draft("", whole);
        Draft closing = new Draft("", whole);
        Draft own = isMessage ? null : ownSegment(opening, whole);
        for (int index = 0; index < level.items().size(); index++) {
            OutputBlocks.Item item = level.items().get(index);
            if (index >= level.firstAfter()) {
                add(closing, null, item, index, List.of());
            } else if (!isMessage) {
                add(opening, own, item, index, List.of());
            } else if (!elsewhere.test(item)) {
                add(opening, null, item, index, List.of(grammar.messageHeader()));
            }
        }
        if (isMessage) {
            takeHeader(opening, grammar.messageHeader(), level.name().span());
        }
        before.add(opening.templates());
        after.add(closing.templates());
    }

    private @Nullable Draft ownSegment(Draft block, OutputBlocks.Item level) {
        WritablePath name = WritablePath.parse(level.path(), grammar.paths(), diagnostics).orElse(null);
        if (name == null) {
            return null;
        }
        if (!name.anchors().isEmpty() || !name.steps().words().isEmpty() || isHeader(name.target())) {
            name.mistakes().report(level.path().span(), "a level must be a segment inside the message, perhaps with a "
                    + "filter");
            return null;
        }
        Draft own = segment(block, name.target(), level, name.mistakes());
        if (own != null) {
            own.always = true;
        }
        return own;
    }

    /** @param headerIds the headers that belong in this block */
    private void add(Draft block, @Nullable Draft own, OutputBlocks.Item item, int index, List<String> headerIds) {
        WritablePath path = WritablePath.parse(item.path(), grammar.paths(), diagnostics).orElse(null);
        if (path == null || !isAtHome(path, item, headerIds)) {
            return;
        }
        Draft segment = block;
        for (Head head : Stream.concat(path.anchors().stream(), Stream.of(path.target())).toList()) {
            // The level's segment need not be named with its filter.
            boolean isOwn = own != null && segment.id.isEmpty() && head.filter() == null
                    && head.id().text().equals(own.id);
            segment = isOwn ? own : segment(segment, head, item, path.mistakes());
            if (segment == null) {
                return;
            }
        }
        Position at = grammar.places().apply(path.steps(), path.mistakes()).orElse(null);
        if (at != null) {
            segment.put(new Cell(at, index, Value.NULL, item));
            warnOfSeparator(item, segment.id);
        }
    }

    private boolean isAtHome(WritablePath path, OutputBlocks.Item item, List<String> headerIds) {
        Head target = path.target();
        String id = target.id().text();
        String problem;
        if (path.anchors().size() > MOST_ANCHORS) {
            problem = "there are more than " + MOST_ANCHORS + " anchors";
        } else if (path.anchors().stream().anyMatch(this::isHeader)
                || (isHeader(target) && (target.filter() != null || !path.anchors().isEmpty()))) {
            problem = "a header is no anchor, and takes neither an anchor nor a filter";
        } else if (isHeader(target) && !headerIds.contains(id)) {
            problem = "`%s` belongs in the block `%s`".formatted(id,
                    id.equals(grammar.messageHeader()) ? "header" : "envelope");
        } else {
            return true;
        }
        path.mistakes().report(item.path().span(), problem);
        return false;
    }

    private boolean isHeader(Head head) {
        return grammar.envelopeIds().contains(head.id().text()) || grammar.messageHeader().equals(head.id().text());
    }

    /** The segment that a head names after its anchor, which is made when it is first named. */
    private @Nullable Draft segment(Draft anchor, Head head, OutputBlocks.Item item, PathDiagnostics mistakes) {
        Steps filter = head.filter();
        Position at = null;
        if (filter != null) {
            at = filter.words().isEmpty() ? Position.QUALIFIER : grammar.places().apply(filter, mistakes).orElse(null);
            if (at == null) {
                return null;
            }
        }
        Identity identity = new Identity(head.id().text(), at == null ? 0 : at.element(),
                at == null ? 0 : Math.max(1, at.component()), at == null ? 0 : at.subcomponent(), head.value());
        Draft segment = anchor.anchored.get(identity);
        if (segment == null) {
            segment = new Draft(identity.id(), item);
            anchor.anchored.put(identity, segment);
            if (at != null) {
                segment.put(new Cell(at, -1, StringValue.of(head.value()), item));
            }
        }
        return segment;
    }

    private void takeHeader(Draft block, String id, Span span) {
        Draft named = block.anchored.remove(new Identity(id, 0, 0, 0, ""));
        headers.put(id, new SegmentTemplate(id, standIn(id, span), named == null ? List.of() : named.cells, true,
                List.of()));
    }

    /** An ISA declares the separators, so its constants may well be those. */
    private void warnOfSeparator(OutputBlocks.Item item, String id) {
        String constant = item.constant() instanceof StringValue text && !id.equals("ISA") ? text.toString() : "";
        int at = StringUtils.indexOfAny(constant, grammar.separators());
        if (at >= 0) {
            diagnostics.warning(Code.NO_EFFECT, item.span(), "the `%s` in the value of `%s` is data, not a separator"
                    .formatted(constant.charAt(at), item.path().value()))
                    .help("to write several parts, give each a path of its own");
        }
    }

    private static OutputBlocks.Item standIn(String name, Span span) {
        return new OutputBlocks.Item(new Spanned<>(name, span), Type.STRING, null, false, span);
    }

    /** Paths that agree in this, and in their anchors, fill one segment. */
    private record Identity(String id, int element, int component, int subcomponent, String value) {}

    /** A segment while paths are added to it, or with no id a whole block. */
    private final class Draft {
        private final String id;
        private final OutputBlocks.Item whole;
        private final List<Cell> cells = new ArrayList<>();
        private final Map<Identity, Draft> anchored = new LinkedHashMap<>();
        private boolean always;

        Draft(String id, OutputBlocks.Item whole) {
            this.id = id;
            this.whole = whole;
        }

        void put(Cell cell) {
            Position at = cell.at();
            if (at.repetitions() instanceof Repetitions.Where where && cells.stream().noneMatch(
                    other -> other.at().element() == at.element() && other.at().repetitions().equals(where))) {
                cells.add(new Cell(new Position(at.element(), where, where.component(), 0), -1, where.value(),
                        cell.item()));
            }
            cells.stream().filter(other -> overlap(cell, other)).findFirst()
                    .ifPresentOrElse(other -> refuse(cell, other), () -> cells.add(cell));
        }

        List<SegmentTemplate> templates() {
            return anchored.values().stream()
                    .map(next -> new SegmentTemplate(next.id, next.whole, next.cells, next.always || next.isConstant(),
                            next.templates()))
                    .toList();
        }

        /** A segment that is named only as an anchor is written only for the sake of those after it. */
        private boolean isConstant() {
            List<Cell> set = cells.stream().filter(cell -> cell.index() >= 0).toList();
            return !set.isEmpty() && set.stream().noneMatch(cell -> cell.item().readsRows());
        }

        private void refuse(Cell cell, Cell other) {
            Spanned<String> path = cell.item().path();
            Spanned<String> first = other.item().path();
            diagnostics.error(Code.CONFLICT, path.span(), "`%s` and %s`%s` set the same item, or an item and its part"
                    .formatted(path.value(), other.index() < 0 ? "the filter of " : "", first.value()))
                    .related("the other is here", first.span());
        }

        private static boolean overlap(Cell one, Cell other) {
            Position left = one.at();
            Position right = other.at();
            if (left.element() != right.element()) {
                return false;
            }
            if (isWholeElement(left) || isWholeElement(right)) {
                return true;
            }
            return one.repetition().equals(other.repetition()) && (left.component() == 0 || right.component() == 0
                    || (left.component() == right.component() && (left.subcomponent() == 0
                            || right.subcomponent() == 0 || left.subcomponent() == right.subcomponent())));
        }

        private static boolean isWholeElement(Position at) {
            return at.repetitions() instanceof Repetitions.All && at.component() == 0;
        }
    }
}
