package dev.clinker.format.edi.interchange;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Resources;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.SegmentGrammar;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.record.DateTimeValue;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The plan of an X12 or EDIFACT output that has {@code set}.
 *
 * @param loops the levels whose segment is an {@code HL}
 * @param childCodes whether HL04 is written
 */
public record InterchangeBuildPlan(String extension, String mediaType, Envelopes envelopes, EnvelopeRules rules,
        BlockSegments segments, Set<Integer> loops, boolean childCodes) implements BuildPlan {

    /** Sorts the paths into segments, and refuses the options that make envelopes in another way. */
    public static BlockSegments segmentsOf(OutputBlocks blocks, Envelopes envelopes, ReadingRules reading,
            String separators,
            OutputOptions options, Diagnostics diagnostics) {
        if (options.header() != null) {
            refuseBesideSet("interchange", options.header().span(), diagnostics);
        }
        if (options.section() != null) {
            refuseBesideSet("interchange_from_doc", options.section().span(), diagnostics);
        }
        PathDialect paths = new NumberedPaths(envelopes.trailers(), Map.of(), reading.dateCodes());
        List<String> envelopeIds = List.of(envelopes.interchange().header(), envelopes.group().header());
        return new BlockSegments(blocks,
                SegmentGrammar.numbered(paths, envelopeIds, envelopes.message().header(), separators), item -> false,
                diagnostics);
    }

    public static void refuseBesideSet(String option, Span span, Diagnostics diagnostics) {
        diagnostics.error(Code.CONFLICT, span, "the option `" + option + "` does not go with `set`")
                .help("give its elements paths in the block `envelope`");
    }

    /** Reports those of a header's elements that no path sets. */
    public static void require(SegmentTemplate header, Diagnostics diagnostics, int... elements) {
        List<String> missing = IntStream.of(elements)
                .filter(element -> header.itemsOf(element).isEmpty())
                .mapToObj(element -> header.id() + StringUtils.leftPad(Integer.toString(element), 2, '0'))
                .toList();
        if (!missing.isEmpty()) {
            diagnostics.error(Code.CONFLICT, header.whole().span(),
                    "the block `envelope` must set " + Suggestions.list(missing));
        }
    }

    /** Reports a message's type that neither the option nor a path gives. */
    public static void requireType(BlockSegments segments, Envelopes envelopes, String option, OutputOptions options,
            Diagnostics diagnostics) {
        SegmentTemplate header = segments.header(envelopes.message().header());
        if (options.messageType() == null && header.itemsOf(envelopes.typePosition()).isEmpty()) {
            diagnostics.error(Code.CONFLICT, header.whole().span(), "the output needs the option `%s`, or `%s0%s` in "
                    .formatted(option, header.id(), envelopes.typePosition()) + "the block `header`");
        }
    }

    @Override
    public MessageWriter writer(Resources resources, DateTimeValue jobStart) {
        return new InterchangeBuilder(this, resources, jobStart);
    }

    @Override
    public MessageWriter.Start envelopeOf(int item) {
        return segments.header(envelopes.group().header()).takes(item)
                ? MessageWriter.Start.GROUP
                : MessageWriter.Start.INTERCHANGE;
    }

    @Override
    public boolean isHierarchical(int level) {
        return loops.contains(level);
    }
}
