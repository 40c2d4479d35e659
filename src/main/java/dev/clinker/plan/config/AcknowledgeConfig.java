package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/** The key with which an output answers the messages of a source. */
final class AcknowledgeConfig {

    static final Keys KEYS = new Keys("an acknowledgment");
    private static final OptionalKey<String> ACKNOWLEDGE = KEYS.optional("acknowledge",
            Shapes.oneOf("997", "999", "ack", "contrl"),
            "Answers every message of the source that is its `input`, once the rest of the job has succeeded.");

    private AcknowledgeConfig() {}

    /** The kind of answer; the empty text if the key is broken. */
    static Optional<Spanned<String>> read(Fields fields) {
        if (!fields.has(ACKNOWLEDGE)) {
            return Optional.empty();
        }
        String help = "an output with `acknowledge` writes one answer for each message received, and no rows";
        fields.refuseBeside(ACKNOWLEDGE, EditConfig.KEYS_FOR_ROWS, help);
        fields.refuseBeside(ACKNOWLEDGE, List.of("edit", "sort_order", "split"), help);
        return fields.find(ACKNOWLEDGE).or(() -> Optional.of(new Spanned<>("", fields.keySpan(ACKNOWLEDGE))));
    }
}
