package dev.clinker.format;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.DeclaredKey;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An output's options {@code record} and {@code within}.
 *
 * @param record null if it is absent or broken
 * @param needingSet the keys that are written and mean nothing without {@code set}
 * @param broken whether a mistake leaves the levels in doubt
 */
public record BlockOptions(@Nullable Spanned<String> record, List<Spanned<String>> within,
        List<Spanned<String>> needingSet, boolean broken) {

    public static final String MESSAGE = "message";

    /** For a format's options to include. */
    public static final Keys KEYS = new Keys("the levels of an output");
    private static final OptionalKey<String> RECORD = KEYS.optional("record", Shapes.TEXT,
            "With `set`: the segment, element, array or record type that each row opens, or `message`.");
    private static final OptionalKey<Items<String>> WITHIN = KEYS.optional("within", Shapes.listOf(Shapes.TEXT),
            "With `set`: the levels around `record`, outermost first.");

    /** @param others the format's own keys that need {@code set} */
    public static BlockOptions read(Fields fields, DeclaredKey<?>... others) {
        List<Spanned<String>> written = Stream.<DeclaredKey<?>>concat(Stream.of(RECORD, WITHIN), Stream.of(others))
                .filter(fields::has)
                .map(key -> new Spanned<>(key.name(), fields.keySpan(key)))
                .toList();
        Optional<Items<String>> within = fields.get(WITHIN);
        return new BlockOptions(fields.find(RECORD).orElse(null), within.map(Items::spanned).orElse(List.of()), written,
                fields.isBroken(RECORD) || fields.isBroken(WITHIN) || !within.map(Items::complete).orElse(true));
    }

    /** For an output that has no {@code set}. */
    public void refuse(Diagnostics diagnostics) {
        for (Spanned<String> key : needingSet) {
            diagnostics.error(Code.CONFLICT, key.span(), "the option `" + key.value() + "` needs `set`")
                    .help("add `set` beside `options`, with the paths to write");
        }
    }
}
