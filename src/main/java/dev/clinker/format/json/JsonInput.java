package dev.clinker.format.json;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.SpellingKeys;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.Extract;
import dev.clinker.format.document.Outline;
import dev.clinker.format.nested.TreeDialect;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.Encodings;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of a JSON source.
 *
 * @param format null if each file's own is to be found
 * @param recordPath the keys from the root to the array of records; empty if there is no wrapper
 */
public record JsonInput(@Nullable Format format, List<String> recordPath, @Nullable Charset encoding,
        Spellings spellings) {

    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.TRIM, Feature.MULTIPLE,
            Feature.SPLIT_VALUES, Feature.SPLIT_TO_ROWS);

    private static final Keys KEYS = new Keys("JSON source options")
            .include(Encodings.INPUT_KEYS)
            .include(SpellingKeys.KEYS)
            .hint("max_index_bytes", Shapes.TEXT, "Accepted; changes nothing.");
    private static final OptionalKey<Format> FORMAT = KEYS.optional("format", Shapes.oneOf(Format.class),
            "How the file holds its records. By default, its first line tells.");
    private static final OptionalKey<List<String>> RECORD_PATH = KEYS.optional("record_path",
            Shapes.TEXT.refine(JsonInput::steps), "The keys from the root to the array of records, joined by dots.");

    public static final Shape<JsonInput> SHAPE = KEYS.readAs(JsonInput::read);

    /** How a file holds its records. */
    public enum Format {
        ARRAY,
        NDJSON,
        /** In an array inside a wrapper. */
        OBJECT
    }

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        SourceColumns columns = SourceColumns.compile(source, spellings, diagnostics);
        Outline outline = new Outline(envelope.extractedBy(Extract.Method.JSON_POINTER, "json", diagnostics),
                pointer -> JsonSections.steps(pointer, diagnostics), source, spellings, diagnostics);
        return new JsonReadPlan(this, new TreePlan(columns, source.splitToRows(), TreeDialect.OBJECTS), outline);
    }

    private static JsonInput read(Fields fields) {
        Format format = fields.get(FORMAT).orElse(null);
        if (format == Format.OBJECT && !fields.has(RECORD_PATH)) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(FORMAT), "`format: object` needs a `record_path`")
                    .help("name the array of records inside the object, or leave out `format` if the object is itself "
                            + "a record");
        } else if (format == Format.NDJSON && fields.has(RECORD_PATH)) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(RECORD_PATH),
                            "`record_path` does not go with `format: ndjson`")
                    .help("for an array of records in each line, use `split_to_rows`");
        }
        return new JsonInput(format, fields.get(RECORD_PATH).orElse(List.of()), Encodings.input(fields),
                SpellingKeys.read(fields, false));
    }

    private static Optional<List<String>> steps(Spanned<String> path, Diagnostics diagnostics) {
        String text = path.value();
        List<String> steps = List.of(text.split("\\.", -1));
        boolean otherLanguage = text.startsWith("$.") || text.startsWith("/");
        if (!otherLanguage && !steps.contains("")) {
            return Optional.of(steps);
        }
        String problem = otherLanguage ? "is not JSONPath or a JSON Pointer" : "has no empty steps";
        diagnostics.error(Code.INVALID_VALUE, path.span(), "`" + text + "` is no `record_path`, which " + problem)
                .help("join the keys from the root with dots, as in `data.orders`");
        return Optional.empty();
    }
}
