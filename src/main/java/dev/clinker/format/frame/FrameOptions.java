package dev.clinker.format.frame;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.Optional;

/**
 * An output's {@code options.envelope}.
 *
 * @param span of that key; empty if it is not written
 * @param broken whether a mistake leaves in doubt what it says
 */
public record FrameOptions(Optional<Span> span, Optional<Spanned<String>> header, Optional<Spanned<String>> footer,
        Optional<Spanned<String>> countField, boolean broken) {

    private static final Keys CHOICES = new Keys("an output's `envelope`");
    static final OptionalKey<String> HEADER = CHOICES.optional("header_from_doc", Shapes.TEXT,
            "The `$doc` section written before each frame's rows.");
    static final OptionalKey<String> FOOTER = CHOICES.optional("footer_from_doc", Shapes.TEXT,
            "The `$doc` section written after each frame's rows.");
    static final OptionalKey<String> COUNT_FIELD = CHOICES.optional("footer_record_count_field", Shapes.TEXT,
            "The name of a last field of the footer, which holds the frame's number of rows.");

    /** For a format's options to include. */
    public static final Keys KEYS = new Keys("an output's frames");
    private static final OptionalKey<Fields> ENVELOPE = KEYS.optional("envelope", CHOICES.readAs(fields -> fields),
            "What `reconstruct_envelope` writes around each frame.");

    /** Reads the {@link #KEYS}, whatever mistakes they hold. */
    public static FrameOptions read(Fields options) {
        Optional<Fields> written = options.get(ENVELOPE);
        return new FrameOptions(written.map(unused -> options.keySpan(ENVELOPE)),
                written.flatMap(fields -> fields.find(HEADER)),
                written.flatMap(fields -> fields.find(FOOTER)),
                written.flatMap(fields -> fields.find(COUNT_FIELD)),
                options.isBroken(ENVELOPE) || written.filter(Fields::hasErrors).isPresent());
    }

    /** An output that builds blocks has a header and a summary of its own. */
    public void refuseBesideSet(Diagnostics diagnostics) {
        span.ifPresent(key -> diagnostics.error(Code.CONFLICT, key, "`options.envelope` does not go with `set`")
                .help("read the `$doc` fields in the blocks `header` and `summary`"));
    }
}
