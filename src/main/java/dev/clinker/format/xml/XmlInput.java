package dev.clinker.format.xml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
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
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.Encodings;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of an XML source.
 *
 * @param recordPath the elements from the document element to a record; empty if that is the record itself
 * @param within the outer steps of that path, whose fields a column may name
 */
public record XmlInput(List<String> recordPath, List<String> within, String attributePrefix, Namespaces namespaces,
        @Nullable Charset encoding, Spellings spellings) {

    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.TRIM, Feature.MULTIPLE,
            Feature.SPLIT_VALUES, Feature.SPLIT_TO_ROWS, Feature.PATH);

    private static final Keys KEYS = new Keys("XML source options")
            .include(Encodings.INPUT_KEYS)
            .include(SpellingKeys.KEYS)
            .hint("max_index_bytes", Shapes.TEXT, "Accepted; changes nothing.");
    private static final OptionalKey<List<String>> RECORD_PATH = KEYS.optional("record_path",
            Shapes.TEXT.refine(XmlInput::steps),
            "The elements from the document element to a record, joined by slashes. By default the document is one "
                    + "record.");
    private static final Key<Items<String>> WITHIN = KEYS.withDefault("within", Shapes.listOf(Shapes.TEXT),
            Items.none(),
            "Outer steps of `record_path`, whose fields a column may name with a `path`.");
    private static final Key<String> ATTRIBUTE_PREFIX = KEYS.withDefault("attribute_prefix", Shapes.TEXT, "@",
            "What goes before an attribute's name in its field.");
    private static final Key<Namespaces> NAMESPACE_HANDLING = KEYS.withDefault("namespace_handling",
            Shapes.oneOf(Namespaces.class), Namespaces.STRIP, "Whether elements lose or keep their namespace prefix.");

    public static final Shape<XmlInput> SHAPE = KEYS.readAs(XmlInput::read);

    /** What becomes of an element's prefix. */
    public enum Namespaces {
        STRIP,
        QUALIFY
    }

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        Map<OuterPath, Boolean> outerPaths = new LinkedHashMap<>();
        List<DeclaredColumn> declared = source.schema().columns().stream()
                .map(column -> withOuterField(column, outerPaths, diagnostics))
                .toList();
        SourceColumns columns = SourceColumns.compile(declared, source, spellings, diagnostics);
        Outline outline = new Outline(envelope.extractedBy(Extract.Method.XML_PATH, "xml", diagnostics),
                path -> XmlSections.steps(path, namespaces == Namespaces.QUALIFY, diagnostics), source, spellings,
                diagnostics);
        return new XmlReadPlan(this, new TreePlan(columns, source.splitToRows(), TreeDialect.ELEMENTS), outline,
                outerPaths);
    }

    /** A column with a path reads the field that is added to each record under the text of that path. */
    private DeclaredColumn withOuterField(DeclaredColumn column, Map<OuterPath, Boolean> paths,
            Diagnostics diagnostics) {
        SourceText path = column.path();
        if (path == null) {
            return column;
        }
        if (column.sourceName() != null) {
            diagnostics.error(Code.CONFLICT, path.span(), "column `" + column.name() + "` has both a `path` and a "
                    + "`source_name`").help("keep one");
        }
        OuterPath.parse(path, this, diagnostics)
                .ifPresent(outer -> paths.merge(outer, column.multiple(), Boolean::logicalAnd));
        return column.withSourceName(new Spanned<>(path.text(), path.span()));
    }

    private static XmlInput read(Fields fields) {
        List<String> path = fields.get(RECORD_PATH).orElse(List.of());
        Namespaces namespaces = fields.get(NAMESPACE_HANDLING);
        boolean strips = namespaces == Namespaces.STRIP && !fields.isBroken(NAMESPACE_HANDLING);
        if (strips && path.stream().anyMatch(step -> step.contains(":"))) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(RECORD_PATH), "`record_path` `" + String.join("/", path)
                            + "` has a namespace prefix, but `namespace_handling` is `strip`")
                    .help("leave the prefixes out, or write `namespace_handling: qualify`");
        }
        List<String> outer = path.subList(0, Math.max(0, path.size() - 1));
        for (Spanned<String> step : fields.get(WITHIN).spanned()) {
            if (!outer.contains(step.value()) && !fields.isBroken(RECORD_PATH)) {
                fields.diagnostics().error(Code.INVALID_VALUE, step.span(), "`within` lists `" + step.value()
                        + "`, which is no outer step of `record_path`").suggest(step.value(), outer);
            }
        }
        return new XmlInput(path, fields.get(WITHIN).values(), fields.get(ATTRIBUTE_PREFIX), namespaces,
                Encodings.input(fields),
                SpellingKeys.read(fields, true).withEmpty(Spellings.Empty.IS_NULL));
    }

    private static Optional<List<String>> steps(Spanned<String> path, Diagnostics diagnostics) {
        List<String> steps = List.of(path.value().split("/", -1));
        if (XmlText.areElementNames(steps)) {
            return Optional.of(steps);
        }
        diagnostics.error(Code.INVALID_VALUE, path.span(), "`" + path.value()
                + "` is no `record_path`, which is not XPath and holds only the names of elements")
                .help("start with the document element, as in `shelf/book`");
        return Optional.empty();
    }
}
