package dev.clinker.format.swift;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.Headers;
import dev.clinker.format.edi.MessageDialect;
import dev.clinker.format.edi.MessageReadPlan;
import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.RowOptions;
import dev.clinker.format.edi.SegmentLayout;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.Encodings;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of a SWIFT source. */
public record SwiftInput(RowOptions rows, @Nullable Charset encoding) {
    public static final Set<Feature> FEATURES = MessageReadPlan.FEATURES;

    private static final Keys KEYS = new Keys("SWIFT source options")
            .include(RowOptions.KEYS)
            .include(Encodings.INPUT_KEYS)
            .hint("max_fields", Shapes.intFrom(1), "Changes nothing: a message may have any number of fields.");

    public static final Shape<SwiftInput> SHAPE = KEYS
            .readAs(fields -> new SwiftInput(RowOptions.read(fields), Encodings.input(fields)));

    private static final Value TEXT_BLOCK = StringValue.of(Integer.toString(HeaderBlock.TEXT));
    private static final SegmentLayout LAYOUT = new SegmentLayout(List.of(
            new SegmentLayout.Leading("block", (message, field) -> TEXT_BLOCK),
            new SegmentLayout.Leading("tag", (message, field) -> StringValue.of(SegmentId.text(field.id()))),
            new SegmentLayout.Leading("value", (message, field) -> SwiftPaths.whole(field))), null, 0, Map.of());

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        SequencedMap<String, String> blocks = new LinkedHashMap<>();
        for (HeaderBlock block : HeaderBlock.values()) {
            blocks.put(Integer.toString(block.number()), block.id());
            blocks.put(block.word(), block.id());
        }
        MessageDialect dialect = new MessageDialect("swift", new SwiftPaths(), LAYOUT,
                new Headers(blocks, null, List.of()), MessageSpellings.SWIFT,
                (context, sections, use) -> new SwiftMessages(MessageText.open(context, encoding), sections));
        return new MessageReadPlan(dialect, rows, source, envelope, diagnostics);
    }
}
