package dev.clinker.format.edi.edit;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a message was written, as far as its segments do not show it.
 *
 * @param delimiters as its format spells them
 * @param fixedCharset whether the whole file has the {@code charset}, whatever its headers declare
 * @param preamble what stands before the first segment of its file: a byte order mark, and blanks
 * @param advice the UNA of its interchange, with its ending; empty if there is none
 */
public record MessageStyle(String delimiters, Charset charset, boolean fixedCharset, String preamble, String advice) {

    static MessageStyle from(Value value) {
        List<Value> parts = ((ArrayValue) value).items();
        return new MessageStyle(parts.get(0).toString(), Charset.forName(parts.get(1).toString()),
                ((BoolValue) parts.get(2)).value(), parts.get(3).toString(), parts.get(4).toString());
    }

    Value toValue() {
        return new ArrayValue(List.of(StringValue.of(delimiters), StringValue.of(charset.name()),
                BoolValue.of(fixedCharset), StringValue.of(preamble), StringValue.of(advice)));
    }

    MessageStyle with(Charset other) {
        return new MessageStyle(delimiters, other, fixedCharset, preamble, advice);
    }

    /** Reads the style of one message after another, which is mostly that of the last. Belongs to one thread. */
    static final class Styles {

        private final EditDialect dialect;
        private Value latest = Value.NULL;
        private @Nullable Known known;

        record Known(MessageStyle style, EditDialect.Notation notation) {}

        Styles(EditDialect dialect) {
            this.dialect = dialect;
        }

        Known of(KeptMessage message) {
            if (known == null || !latest.equals(message.style())) {
                latest = message.style();
                MessageStyle style = MessageStyle.from(latest);
                known = new Known(style, dialect.notation(style));
            }
            return known;
        }
    }
}
