package dev.clinker.format.edi;

import dev.clinker.format.Carrying;
import dev.clinker.format.ReadContext;
import dev.clinker.record.Schema;

/** What a source's rows are: its segments, or what its paths gather. Immutable. */
sealed interface RowModel permits SegmentRows, BusinessRows {
    Schema schema();

    Carrying carrying();

    RecordExtractor extractor(MessageSource messages, ReadContext context);
}
