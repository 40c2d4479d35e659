package dev.clinker.format.edifact;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.MessageDialect;
import dev.clinker.format.edi.MessageReadPlan;
import dev.clinker.format.edi.RowOptions;
import dev.clinker.format.edi.SegmentLayout;
import dev.clinker.format.edi.SplitField;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.Encodings;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of an EDIFACT source. */
public record EdifactInput(int width, Map<Integer, SegmentLayout.Split> splits, @Nullable Charset encoding,
        RowOptions rows) {
    public static final Set<Feature> FEATURES = MessageReadPlan.FEATURES;

    private static final Keys KEYS = new Keys("EDIFACT source options")
            .include(Encodings.INPUT_KEYS)
            .include(RowOptions.KEYS)
            .include(RowOptions.EACH_KEYS);
    private static final Key<Integer> WIDTH = SegmentLayout.declareMaxElements(KEYS);
    private static final OptionalKey<Map<Integer, SegmentLayout.Split>> SPLIT_FIELDS = SplitField.declare(KEYS,
            PositionNames.ELEMENTS);

    public static final Shape<EdifactInput> SHAPE = KEYS
            .readAs(EdifactInput::read);

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        MessageDialect dialect = Unb.ENVELOPES.dialect(new EdifactReadingRules(), width, splits, List.of(), encoding);
        return new MessageReadPlan(dialect, rows, source, envelope, diagnostics);
    }

    private static EdifactInput read(Fields fields) {
        RowOptions rows = RowOptions.readWithEach(fields);
        return new EdifactInput(fields.get(WIDTH), SplitField.read(fields, SPLIT_FIELDS, rows), Encodings.input(fields),
                rows);
    }
}
