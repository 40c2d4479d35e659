package dev.clinker.format.edi.edit;

import dev.clinker.record.Value;
import org.jspecify.annotations.Nullable;

/** Reads the style of one message after another, which is mostly that of the last. Belongs to one thread. */
final class Styles {

    private final EditDialect dialect;
    private Value latest = Value.NULL;
    private @Nullable Known known;

    record Known(Style style, EditDialect.Notation notation) {}

    Styles(EditDialect dialect) {
        this.dialect = dialect;
    }

    Known of(KeptMessage message) {
        if (known == null || !latest.equals(message.style())) {
            latest = message.style();
            Style style = Style.from(latest);
            known = new Known(style, dialect.notation(style));
        }
        return known;
    }
}
