package dev.clinker.format.hl7;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.Headers;
import dev.clinker.format.edi.MessageDialect;
import dev.clinker.format.edi.MessageReadPlan;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.MessageUse;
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
import dev.clinker.yaml.Shapes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The options of an HL7 source.
 *
 * @param checksPaths whether {@code version} is the one whose ids and numbers paths are checked against
 */
public record Hl7Input(RowOptions rows, SegmentLayout layout, int width, @Nullable Charset encoding,
        boolean checksPaths, boolean validate) {
    public static final Set<Feature> FEATURES = MessageReadPlan.FEATURES;

    private static final int USUAL_WIDTH = 64;
    private static final String KNOWN_VERSION = "2.5";

    private static final Keys KEYS = new Keys("HL7 source options")
            .include(RowOptions.KEYS)
            .include(RowOptions.EACH_KEYS)
            .include(Encodings.INPUT_KEYS);
    private static final Key<Integer> MAX_FIELDS = KEYS.withDefault("max_fields", SegmentLayout.WIDTH, USUAL_WIDTH,
            "How many positions a `generated` schema has. Longer segments are still read.");
    private static final OptionalKey<Map<Integer, SegmentLayout.Split>> SPLIT_FIELDS = SplitField.declare(KEYS,
            PositionNames.FIELDS);
    private static final Key<String> VERSION = KEYS.withDefault("version", Shapes.TEXT, KNOWN_VERSION,
            "Under `2.5` the ids and numbers in paths are checked; under any other version they are not.");
    private static final Key<Boolean> VALIDATE = KEYS.withDefault("validate", Shapes.BOOL, false,
            "Whether to reject each message that does not follow the version in its MSH-12.");

    public static final Shape<Hl7Input> SHAPE = KEYS.readAs(Hl7Input::read);

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        int headerWidth = Math.max(width, USUAL_WIDTH);
        Headers headers = Headers.of(List.of("FHS", "BHS", "MSH"), PositionNames.FIELDS, List.of(
                new Headers.Automatic("batch", "BHS", null, headerWidth),
                new Headers.Automatic("transaction_set", "MSH", null, headerWidth)));
        MessageDialect dialect = new MessageDialect("hl7", new Hl7Paths(checksPaths), layout, headers,
                MessageSpellings.HL7, this::open);
        return new MessageReadPlan(dialect, rows, source, envelope, diagnostics);
    }

    private MessageSource open(ReadContext context, HeaderSections sections, MessageUse use) throws IOException {
        IOSupplier<MessageText> text = () -> MessageText.open(context, encoding);
        MessageSource messages = new Hl7Messages(text.get(), sections, use.edited() ? text : null);
        return validate || use.echoed()
                ? new BufferedMessages(messages, validate, use.echoed(), context.resources().spill())
                : messages;
    }

    private static Hl7Input read(Fields fields) {
        RowOptions rows = RowOptions.readWithEach(fields);

        String version = fields.get(VERSION);

        SegmentLayout layout = new SegmentLayout(SegmentLayout.Leading.usual("set_ref", "set_type"),
                PositionNames.FIELDS, fields.get(MAX_FIELDS), SplitField.read(fields, SPLIT_FIELDS, rows));
        return new Hl7Input(rows, layout, fields.get(MAX_FIELDS), Encodings.input(fields),
                version.equals(KNOWN_VERSION), fields.get(VALIDATE));
    }
}
