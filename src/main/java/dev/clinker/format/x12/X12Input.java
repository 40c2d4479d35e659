package dev.clinker.format.x12;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.SectionFields;
import dev.clinker.format.edi.Headers;
import dev.clinker.format.edi.MessageDialect;
import dev.clinker.format.edi.MessageReadPlan;
import dev.clinker.format.edi.RowOptions;
import dev.clinker.format.edi.SegmentLayout;
import dev.clinker.format.edi.SplitField;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.Encodings;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of an X12 source.
 *
 * @param sections those of the GS and the ST
 */
public record X12Input(int width, Map<Integer, SegmentLayout.Split> splits, @Nullable Charset encoding, RowOptions rows,
        List<Headers.Automatic> sections) {
    public static final Set<Feature> FEATURES = MessageReadPlan.FEATURES;

    private static final Keys SECTION_KEYS = new Keys("a header's section");
    private static final OptionalKey<String> NAME = SECTION_KEYS.optional("name", Shapes.TEXT,
            "What `$doc` calls the section.");
    private static final OptionalKey<List<DeclaredColumn>> FIELDS = SECTION_KEYS.optional("fields", SectionFields.SHAPE,
            "The only elements that `$doc` can read, each with its type.");
    private static final Shape<Renamed> SECTION = SECTION_KEYS.readAs(Renamed::read);

    private static final Keys KEYS = new Keys("X12 source options")
            .include(Encodings.INPUT_KEYS)
            .include(RowOptions.KEYS)
            .include(RowOptions.EACH_KEYS);
    private static final Key<Integer> WIDTH = SegmentLayout.declareMaxElements(KEYS);
    private static final OptionalKey<Map<Integer, SegmentLayout.Split>> SPLIT_FIELDS = SplitField.declare(KEYS,
            PositionNames.ELEMENTS);
    private static final Key<Renamed> GROUP_SECTION = KEYS.section("group_section", SECTION,
            "Renames and types the section `functional_group`, which is the GS.");
    private static final Key<Renamed> SET_SECTION = KEYS.section("set_section", SECTION,
            "Renames and types the section `transaction_set`, which is the ST.");

    public static final Shape<X12Input> SHAPE = KEYS.readAs(X12Input::read);

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        MessageDialect dialect = Isa.ENVELOPES.dialect(new X12ReadingRules(), width, splits, sections, encoding);
        return new MessageReadPlan(dialect, rows, source, envelope, diagnostics);
    }

    private static X12Input read(Fields fields) {
        int width = fields.get(WIDTH);
        RowOptions rows = RowOptions.readWithEach(fields);
        Headers.Automatic group = fields.get(GROUP_SECTION).section("functional_group", "GS", width);
        Headers.Automatic set = fields.get(SET_SECTION).section("transaction_set", "ST", width);
        if (group.name().equals(set.name())) {
            fields.diagnostics().error(Code.DUPLICATE_NAME, fields.keySpan(SET_SECTION),
                    "`group_section` and `set_section` are both named `" + set.name() + "`");
        }
        return new X12Input(width, SplitField.read(fields, SPLIT_FIELDS, rows), Encodings.input(fields), rows,
                List.of(group, set));
    }

    private record Renamed(@Nullable String name, @Nullable List<DeclaredColumn> fields) {
        static Renamed read(Fields fields) {
            fields.find(NAME).ifPresent(name -> Envelope.checkName(name, fields.diagnostics()));
            return new Renamed(fields.get(NAME).orElse(null), fields.get(FIELDS).orElse(null));
        }

        Headers.Automatic section(String usualName, String id, int width) {
            return new Headers.Automatic(name == null ? usualName : name, id, fields,
                    Math.max(width, SegmentLayout.USUAL_ELEMENTS));
        }
    }
}
