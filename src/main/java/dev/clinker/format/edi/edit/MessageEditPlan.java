package dev.clinker.format.edi.edit;

import dev.clinker.format.EditPlan;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An output's rules, in one format.
 *
 * @param encoding null if each message keeps its charset
 * @param repeatsEnvelopes false to write the messages alone
 */
public record MessageEditPlan(EditDialect dialect, List<EditRule> rules, @Nullable Charset encoding,
        boolean repeatsEnvelopes) implements EditPlan {

    public MessageEditPlan withRules(List<EditRule> others) {
        return new MessageEditPlan(dialect, List.copyOf(others), encoding, repeatsEnvelopes);
    }

    @Override
    public String extension() {
        return dialect.extension();
    }

    @Override
    public String mediaType() {
        return dialect.mediaType();
    }

    @Override
    public boolean needsFixedColumns() {
        return false;
    }

    @Override
    public Editor editor() {
        return new MessageEditor(this);
    }

    @Override
    public FormatWriter open(WriteContext context) {
        return new EditedWriter(this, context.out());
    }
}
