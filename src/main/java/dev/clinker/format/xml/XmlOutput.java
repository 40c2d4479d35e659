package dev.clinker.format.xml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.nested.NameTree;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.JoinValues;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.format.text.Encodings;
import dev.clinker.format.text.TextOutput;
import dev.clinker.format.xml.XmlLayout.XmlPart;
import dev.clinker.format.xml.XmlLayout.XmlPart.Attribute;
import dev.clinker.format.xml.XmlLayout.XmlPart.Container;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The options of an XML output. */
public record XmlOutput(XmlRoot root, String recordElement, String attributePrefix, TextOutput text,
        FrameOptions frames, BlockOptions blocks) {
    public static final Set<Feature> FEATURES = Set.of(Feature.MULTIPLE, Feature.JOIN_VALUES, Feature.JOIN_AS_ELEMENTS);

    private static final Keys KEYS = new Keys("XML output options").include(Encodings.OUTPUT_KEYS)
            .include(FrameOptions.KEYS)
            .include(XmlRoot.KEYS)
            .include(BlockOptions.KEYS);
    private static final Key<String> RECORD_ELEMENT = KEYS.withDefault("record_element", Shapes.TEXT, "Record",
            "The name of each record's element.");
    private static final Key<String> ATTRIBUTE_PREFIX = KEYS.withDefault("attribute_prefix", Shapes.TEXT, "@",
            "What marks a name's last step, or a map's key, as an attribute. If it is empty, there are none.");

    public static final Shape<XmlOutput> SHAPE = KEYS.readAs(XmlOutput::read);

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        for (JoinValues entry : output.joinValues()) {
            checkName("repeat_as", entry.repeatAs(), diagnostics);
            checkName("wrap_in", entry.wrapIn(), diagnostics);
        }
        Map<String, JoinValues> joins = output.joinValues().stream()
                .collect(Collectors.toUnmodifiableMap(entry -> entry.field().value(), entry -> entry));
        XmlLayout layout = new XmlLayout(recordElement, new XmlValues(attributePrefix, output.preserveNulls()), joins);
        NameFaults refusals = NameFaults.refusing(output.span(), diagnostics);
        Container record = layout.of(NameTree.of(facts.columns().names(), refusals), refusals);
        refuseArrayAttributes(record, facts.columns(), refusals);
        return new XmlWritePlan(this, layout);
    }

    public BuildPlan build(OutputBlocks set, OutputDeclaration output, Diagnostics diagnostics) {
        frames.refuseBesideSet(diagnostics);
        return new XmlBuildPlan(this, set, output.preserveNulls(), diagnostics);
    }

    private static XmlOutput read(Fields fields) {
        checkName("record_element", fields.spanned(RECORD_ELEMENT), fields.diagnostics());
        return new XmlOutput(XmlRoot.read(fields), fields.get(RECORD_ELEMENT), fields.get(ATTRIBUTE_PREFIX),
                Encodings.output(fields), FrameOptions.read(fields), BlockOptions.read(fields));
    }

    static void checkName(String key, @Nullable Spanned<String> name, Diagnostics diagnostics) {
        if (name != null && !XmlText.isName(name.value())) {
            diagnostics.error(Code.INVALID_NAME, name.span(), "in `" + key + "`, " + XmlText.notAName(name.value()));
        }
    }

    private static void refuseArrayAttributes(Container container, Schema columns, NameFaults refusals) {
        for (Attribute attribute : container.attributes()) {
            String name = attribute.field().name();
            if (columns.column(attribute.field().position()).type().kind() == Kind.ARRAY) {
                refusals.report(name, "column `" + name + "` is `multiple` or an array, but an attribute holds one "
                        + "value; make it an element with `mapping`, or `join` its values");
            }
        }
        for (XmlPart part : container.content()) {
            if (part instanceof Container inner) {
                refuseArrayAttributes(inner, columns, refusals);
            }
        }
    }
}
