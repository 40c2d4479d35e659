package dev.clinker.plan.check;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.plan.config.PipelineHeader;
import java.util.Map;

/**
 * What the checks of all nodes share.
 *
 * @param sourceNames what the token {@code source_name} gives for each source, in listed order
 */
record CheckContext(
        PipelineHeader header,
        PipelineFiles files,
        CxlCompiler cxl,
        Map<String, String> sourceNames,
        EnvelopeWiring envelopes,
        Destinations destinations,
        DownloadPaths downloads,
        SizeBudget budget,
        Marking marking) {}
