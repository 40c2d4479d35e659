package dev.clinker.format.edi;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BadFile;
import dev.clinker.format.Carrying;
import dev.clinker.format.ChunkedReader;
import dev.clinker.format.EditPlan;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.RecordExtractor.RawRecord;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.Chunk;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The plan of a source in any of the message formats. */
public final class MessageReadPlan implements ReadPlan {
    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.TRIM, Feature.MULTIPLE,
            Feature.PATH, Feature.GENERATED_SCHEMA);

    private final MessageDialect.Opener opener;
    private final RowModel rows;
    private final HeaderSections sections;
    private final MessageUse use;

    public MessageReadPlan(MessageDialect dialect, RowOptions options, SourceDeclaration source, Envelope envelope,
            Diagnostics diagnostics) {
        this.opener = dialect.opener();
        this.rows = options.givesBusinessRows()
                ? new BusinessRows(dialect, options, source, diagnostics)
                : new SegmentRows(dialect, source, diagnostics);
        this.sections = new HeaderSections(dialect, source, envelope, diagnostics);
        this.use = MessageUse.PLAIN;
    }

    private MessageReadPlan(MessageReadPlan plain, MessageUse use) {
        this.opener = plain.opener;
        this.rows = plain.rows;
        this.sections = plain.sections;
        this.use = use;
    }

    public ReadPlan with(MessageUse wanted) {
        return new MessageReadPlan(this, wanted);
    }

    /** Whether each row is a segment, as it is without the option {@code record}. */
    public boolean givesSegments() {
        return rows instanceof SegmentRows;
    }

    @Override
    public Schema schema() {
        return use.edited() ? rows.schema().followedBy(List.of(EditPlan.MESSAGE)) : rows.schema();
    }

    @Override
    public Carrying carrying() {
        return rows.carrying();
    }

    @Override
    public Map<String, Schema> sections() {
        return sections.schemas();
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        MessageSource messages = opener.open(context, sections, use);
        return new MessageReader(messages, rows.extractor(messages, context), context.file());
    }

    /** Hands out a file's records in chunks. A chunk may end anywhere, since each record stands by itself. */
    private static final class MessageReader implements ChunkedReader {
        private static final int ROW_BY_ROW_BYTES = 16 * 1024;

        private final MessageSource messages;
        private final RecordExtractor extractor;
        private final SourceFile file;
        private RowCursor current = () -> null;
        private long records;

        /** Kept for the next call, so that the records before it come first however the chunks fall. */
        private @Nullable RuntimeException fault;

        MessageReader(MessageSource messages, RecordExtractor extractor, SourceFile file) {
            this.messages = messages;
            this.extractor = extractor;
            this.file = file;
        }

        @Override
        public @Nullable Chunk nextChunk(int targetBytes) throws IOException {
            List<RawRecord> rawRecords = new ArrayList<>();
            long bytes = 0;
            while (bytes < targetBytes || rawRecords.isEmpty()) {
                RawRecord raw = nextRecord();
                if (raw == null) {
                    break;
                }
                records++;
                rawRecords.add(raw);
                bytes += raw.bytes();
            }
            if (rawRecords.isEmpty() && fault != null) {
                throw fault;
            }
            return rawRecords.isEmpty() ? null : new RawRecords(rawRecords, bytes);
        }

        @Override
        public long recordsCut() {
            return records;
        }

        @Override
        public @Nullable Row next() throws IOException {
            Row row = current.next();
            if (row != null) {
                return row;
            }
            Chunk chunk = nextChunk(ROW_BY_ROW_BYTES);
            if (chunk == null) {
                return null;
            }
            current = chunk.rows();
            return current.next();
        }

        @Override
        public List<String> carriedFields() {
            return extractor.carriedFields();
        }

        @Override
        public Optional<String> warningIfNoRecords() {
            return extractor.warningIfNoRecords();
        }

        @Override
        public Map<String, String> absences() {
            return extractor.absences();
        }

        @Override
        public void close() throws IOException {
            try (messages) {
                extractor.close();
            }
        }

        private @Nullable RawRecord nextRecord() throws IOException {
            try {
                return fault == null ? extractor.next(records + 1) : null;
            } catch (RejectedMessage rejected) {
                return rejected.toRecord(file, records + 1);
            } catch (BadFile | LimitExceeded fatal) {
                fault = fatal;
                return null;
            }
        }

        private record RawRecords(List<RawRecord> rawRecords, long bytes) implements Chunk {
            @Override
            public RowCursor rows() {
                Iterator<RawRecord> rest = rawRecords.iterator();
                return () -> rest.hasNext() ? rest.next().toRow() : null;
            }
        }
    }

    /** What a source's rows are: its segments, or what its paths gather. Immutable. */
    sealed interface RowModel permits SegmentRows, BusinessRows {
        Schema schema();

        Carrying carrying();

        RecordExtractor extractor(MessageSource messages, ReadContext context);
    }
}
