package dev.clinker.format.swift;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Resources;
import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.PathToken;
import dev.clinker.format.edi.path.StepNames;
import dev.clinker.format.edi.path.Steps;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.SegmentGrammar;
import dev.clinker.record.DateTimeValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a SWIFT output that has {@code set}.
 *
 * @param blockPaths what the block {@code header} sets outside block 4
 */
record SwiftBuildPlan(SwiftOutput options, BlockSegments fields, List<BlockPath> blockPaths,
        Set<String> sectionsWritten) implements BuildPlan {

    private static final Pattern BLOCK_PATH = Pattern.compile("(block[12])|(block3)(?:[-.](\\d{3}))?"
            + "|(block5)(?:[-.]([A-Z]{3}))?");

    /**
     * @param tag of a nested tag; null for the whole block
     * @param index among the values of the message
     */
    record BlockPath(HeaderBlock block, @Nullable String tag, int index, OutputBlocks.Item item) {}

    static SwiftBuildPlan of(SwiftOutput options, OutputBlocks set, Set<String> sectionsWritten,
            Diagnostics diagnostics) {
        set.refuseEnvelope("swift", diagnostics);
        List<BlockPath> blockPaths = new ArrayList<>();
        for (int index = 0; index < set.message().firstAfter(); index++) {
            OutputBlocks.Item item = set.message().items().get(index);
            if (isBlockPath(item)) {
                String[] steps = StringUtils.split(item.path().value(), "-.");
                BlockPath path = new BlockPath(HeaderBlock.withId(steps[0]).orElseThrow(),
                        ArrayUtils.get(steps, 1), index, item);
                refuseOverlap(path, blockPaths, diagnostics);
                blockPaths.add(path);
            }
        }
        SegmentGrammar grammar = new SegmentGrammar(new SwiftPaths(), SwiftBuildPlan::place, List.of(), "", "");
        BlockSegments fields = new BlockSegments(new OutputBlocks(List.of(), set.levels(), set.messages(), set.span()),
                grammar, SwiftBuildPlan::isBlockPath, diagnostics);
        return new SwiftBuildPlan(options, fields, blockPaths, sectionsWritten);
    }

    @Override
    public String extension() {
        return "fin";
    }

    @Override
    public String mediaType() {
        return "text/plain";
    }

    @Override
    public MessageWriter writer(Resources resources, DateTimeValue jobStart) {
        return new SwiftBuilder(this);
    }

    private static boolean isBlockPath(OutputBlocks.Item item) {
        return BLOCK_PATH.matcher(item.path().value()).matches();
    }

    private static void refuseOverlap(BlockPath path, List<BlockPath> earlier, Diagnostics diagnostics) {
        earlier.stream()
                .filter(other -> other.block() == path.block()
                        && (other.tag() == null || path.tag() == null || other.tag().equals(path.tag())))
                .findFirst()
                .ifPresent(other -> diagnostics.error(Code.CONFLICT, path.item().path().span(),
                        "`%s` and `%s` set the same item, or an item and its part"
                                .formatted(path.item().path().value(), other.item().path().value())));
    }

    /** A field is one element, whose components are its subfields. */
    private static Optional<Position> place(Steps steps, PathDiagnostics mistakes) {
        PathToken id = steps.id();
        if (!FieldTags.isWellFormed(id.text())) {
            mistakes.report(id.span(), "`" + id.text() + "` cannot be set here")
                    .help("the block `header` takes a whole block, or a nested tag such as `block3.108`");
            return Optional.empty();
        }
        if (new SwiftPaths().selector(steps, mistakes).isEmpty()) {
            return Optional.empty();
        }
        if (steps.words().isEmpty()) {
            return Optional.of(Position.of(1, 0));
        }
        PathToken step = steps.words().getFirst();
        List<String> names = Subfields.of(id.text()).orElseThrow().names();
        int index = StepNames.indexOf(names, step);
        if (index < 0) {
            mistakes.report(step.span(), "`" + step.text() + "` is worked out from other subfields, and cannot be set")
                    .help("set those: " + Suggestions.list(names.stream().filter(name -> !name.isEmpty()).toList()));
            return Optional.empty();
        }
        return Optional.of(Position.of(1, index + 1));
    }
}
