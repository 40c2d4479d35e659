package dev.clinker.format.edi;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.Carrying;
import dev.clinker.format.EditPlan;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
        return new MessageReader(messages, rows.drafter(messages, context), context.file());
    }
}
