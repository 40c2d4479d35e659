package dev.clinker.engine.envelope;

import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.record.Document;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the rows of one frame their new documents. Belongs to one thread. */
final class DocumentStamper {
    private final Rules rules;
    private final MapValue made;
    private @Nullable Document incoming;
    private Document outgoing = Document.PLAIN;

    /**
     * What becomes of an incoming document.
     *
     * @param joint the one that all rows join, with the sections that they agree on; null if each keeps its own
     */
    record Rules(Set<String> replaced, @Nullable Document joint) {
        Document apply(Document own, MapValue made) {
            SequencedMap<String, Value> sections = new LinkedHashMap<>();
            if (joint != null) {
                sections.putAll(joint.sections().entries());
            }
            own.sections().entries().forEach((name, section) -> {
                if (joint == null ? !replaced.contains(name) : EnvelopeNode.staysWithRow(name)) {
                    sections.put(name, section);
                }
            });
            sections.putAll(made.entries());
            Document identity = joint == null ? own : joint;
            return new Document(identity.number(), identity.frame(), own.message(), new MapValue(sections));
        }
    }

    /** @param made the sections that the envelope gives this frame */
    DocumentStamper(Rules rules, MapValue made) {
        this.rules = rules;
        this.made = made;
    }

    @SuppressWarnings("ReferenceEquality") // Neighbours share instances; a miss only costs a copy.
    Row apply(Row row) {
        Origin origin = row.origin();
        if (origin.document() != incoming) {
            incoming = origin.document();
            outgoing = rules.apply(incoming, made);
        }
        return new Row(row.values(), row.carried(), new Origin(origin.file(), origin.row(), origin.line(), outgoing));
    }
}
