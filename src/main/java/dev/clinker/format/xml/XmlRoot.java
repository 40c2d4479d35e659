package dev.clinker.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What stands around everything in an XML output.
 *
 * @param elements from the document element inwards
 * @param namespaces by prefix, which is empty for the default one
 */
public record XmlRoot(Spanned<List<String>> elements, Map<String, String> namespaces, boolean declaration) {
    static final Keys KEYS = new Keys("an XML output's root");
    private static final Key<String> ROOT_ELEMENT = KEYS.withDefault("root_element", Shapes.TEXT, "Root",
            "The name of the document element, or several nested ones as `Document/Inner`.");
    private static final OptionalKey<String> NAMESPACE = KEYS.optional("namespace", Shapes.TEXT,
            "The default namespace, which is declared on the document element.");
    private static final Key<MappingEntries<String>> NAMESPACES = KEYS.withDefault("namespaces",
            Shapes.mapOf(Shapes.TEXT),
            MappingEntries.none(), "From prefix to namespace, declared on the document element.");
    private static final Key<Boolean> DECLARATION = KEYS.withDefault("declaration", Shapes.BOOL, false,
            "Whether the XML declaration is written for UTF-8 too.");

    static XmlRoot read(Fields fields) {
        Spanned<List<String>> elements = fields.spanned(ROOT_ELEMENT).map(path -> List.of(path.split("/", -1)));
        elements.value().forEach(
                name -> XmlOutput.checkName("root_element", new Spanned<>(name, elements.span()),
                        fields.diagnostics()));
        Map<String, String> namespaces = new LinkedHashMap<>();
        fields.find(NAMESPACE).ifPresent(uri -> namespaces.put("", checked(uri, fields.diagnostics())));
        for (MappingEntries.Entry<String> entry : fields.get(NAMESPACES).spanned()) {
            String prefix = entry.key().value();
            if (!XmlText.isName(prefix) || prefix.contains(":") || prefix.equals("xml") || prefix.equals("xmlns")) {
                fields.diagnostics().error(Code.INVALID_NAME, entry.key().span(),
                        "in `namespaces`, " + ValueText.quote(prefix) + " cannot be a prefix");
            }
            namespaces.put(prefix, checked(entry.value(), fields.diagnostics()));
        }
        return new XmlRoot(elements, namespaces, fields.get(DECLARATION));
    }

    /** Whether a name has no prefix, or one that is declared. */
    boolean declares(String name) {
        int colon = name.indexOf(':');
        return colon < 0 || name.startsWith("xml:")
                || (colon > 0 && colon == name.lastIndexOf(':') && namespaces.containsKey(name.substring(0, colon)));
    }

    static String undeclared(String name) {
        return "the prefix of " + ValueText.quote(name) + " is not declared in the option `namespaces`";
    }

    /** All up to the {@code >} of the innermost element's start tag, so that attributes may follow. */
    String opening(Charset charset) {
        ByteBuilder out = new ByteBuilder();
        if (declaration || !charset.equals(UTF_8)) {
            out.append("<?xml version=\"1.0\" encoding=\"" + charset.name() + "\"?>");
        }
        out.append('<').append(elements.value().getFirst());
        namespaces.forEach((prefix, uri) -> {
            out.append(prefix.isEmpty() ? " xmlns=\"" : " xmlns:" + prefix + "=\"");
            XmlText.append(out, StringValue.of(uri), true);
            out.append('"');
        });
        elements.value().stream().skip(1).forEach(name -> out.append("><" + name));
        return out.toString();
    }

    String closing() {
        return elements.value().reversed().stream().map(name -> "</" + name + ">").collect(Collectors.joining());
    }

    private static String checked(Spanned<String> uri, Diagnostics diagnostics) {
        if (uri.value().isEmpty() || uri.value().chars().anyMatch(each -> each < ' ' || each > '~')) {
            diagnostics.error(Code.INVALID_VALUE, uri.span(), "a namespace must be a URI, in printable ASCII");
            return "";
        }
        return uri.value();
    }
}
