package dev.clinker.format.x12;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.interchange.InterchangeBuildPlan;
import dev.clinker.format.edi.interchange.OutputOptions;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.format.text.Characters;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The options of an X12 output that go with {@code set}.
 *
 * @param replacement for a delimiter or line break in a value; null if that fails the message
 */
public record X12BuildOptions(BlockOptions blocks, @Nullable String replacement, boolean childCodes) {
    private static final String LOOP = "HL";
    private static final int[] COUNTED = {1, 2, 4};

    static final Keys KEYS = new Keys("building X12").include(BlockOptions.KEYS);
    private static final OptionalKey<String> REPLACE_DELIMITERS = KEYS.optional("replace_delimiters",
            Characters.asciiOrNone("replace_delimiters"),
            "With `set` or `edit`: what is written for a delimiter or line break in a value, which "
                    + "otherwise fails the message.");
    private static final Key<Boolean> HL_CHILD_CODE = KEYS.withDefault("hl_child_code", Shapes.BOOL, false,
            "With `set`: whether HL04 says if a loop has loops inside it.");

    static X12BuildOptions read(Fields fields) {
        fields.find(REPLACE_DELIMITERS).filter(given -> StringUtils.containsAny(given.value(), '*', '~'))
                .ifPresent(given -> fields.diagnostics().error(Code.INVALID_VALUE, given.span(),
                        "`replace_delimiters` is `" + given.value() + "`, which is itself a delimiter"));
        return new X12BuildOptions(BlockOptions.read(fields, REPLACE_DELIMITERS, HL_CHILD_CODE),
                fields.get(REPLACE_DELIMITERS).orElse(null), fields.get(HL_CHILD_CODE));
    }

    BuildPlan plan(OutputBlocks set, OutputOptions options, Diagnostics diagnostics) {
        int errors = diagnostics.errorCount();
        BlockSegments segments = InterchangeBuildPlan.segmentsOf(set, Isa.ENVELOPES, new X12ReadingRules(),
                X12EnvelopeRules.likelySeparators(set), options, diagnostics);
        X12EnvelopeRules rules = new X12EnvelopeRules(options, replacement);
        Set<Integer> loops = Set.of();
        // After a mistake in a path, whatever is missing may be what that path meant.
        if (diagnostics.errorCount() == errors) {
            X12EnvelopeRules.check(segments, set, diagnostics);
            InterchangeBuildPlan.requireType(segments, Isa.ENVELOPES, X12WritingRules.TYPE_OPTION, options,
                    diagnostics);
            loops = loops(segments, set, diagnostics);
        }
        return new InterchangeBuildPlan(X12WritingRules.EXTENSION, X12WritingRules.MEDIA_TYPE, Isa.ENVELOPES, rules,
                segments,
                loops, childCodes);
    }

    /** The levels whose segment is an HL. No other HL could be numbered. */
    private Set<Integer> loops(BlockSegments segments, OutputBlocks set, Diagnostics diagnostics) {
        List<Integer> loops = new ArrayList<>();
        for (int level = 0; level < set.levels().size(); level++) {
            SegmentTemplate own = level == OutputBlocks.MESSAGE ? null : segments.before(level).getFirst();
            if (own != null && own.id().equals(LOOP)) {
                loops.add(level);
                IntStream.of(COUNTED).mapToObj(own::itemsOf).flatMap(List::stream)
                        .forEach(item -> diagnostics.error(Code.CONFLICT, item.path().span(),
                                "`" + item.path().value() + "` cannot be set: HL01, HL02 and HL04 are written for you")
                                .help("for HL04, set the option `hl_child_code: true`"));
            }
            Stream.concat(segments.before(level).stream(), segments.after(level).stream())
                    .flatMap(SegmentTemplate::withAnchored)
                    .filter(segment -> segment.id().equals(LOOP) && !segment.equals(own))
                    .forEach(stray -> diagnostics.error(Code.CONFLICT, stray.whole().path().span(),
                            "`" + stray.whole().path().value() + "` names an `HL` that is not this block's level")
                            .help("list each `HL` in `record` or `within`, as in `HL[3=S]`"));
        }
        if (childCodes && loops.size() > 1 && set.levels().get(loops.getLast()).mayBeAbsent()) {
            diagnostics.error(Code.CONFLICT, set.levels().get(loops.getLast()).name().span(),
                    "under `hl_child_code`, the innermost `HL` must always be there")
                    .help("make it the `record`, or group it by a column that cannot be null");
        }
        return Set.copyOf(loops);
    }
}
