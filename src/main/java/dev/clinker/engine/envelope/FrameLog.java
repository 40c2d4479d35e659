package dev.clinker.engine.envelope;

import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.OriginAnalysis;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.Frame;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row for each frame of a body: the origin of its first row, and the saved state of the footer's calls. Only the open
 * frame is in memory. Belongs to the job's thread.
 */
final class FrameLog {
    private final EnvelopeNode node;
    private final boolean grouped;
    private final int recordSize;
    private final SpillSpace space;
    private final Spool log;
    /** Null unless all rows make one frame. */
    private final @Nullable CommonSections agreement;
    private @Nullable Open open;
    private boolean mixed;

    private record Open(Frame frame, Origin first, Accumulators totals) {}

    /** @param grouped whether the rows are known to come frame by frame */
    FrameLog(EnvelopeNode node, NodeScope scope, boolean grouped) {
        this.node = node;
        this.grouped = grouped;
        this.recordSize = scope.job().context().limits().recordSize();
        this.space = scope.spill();
        this.log = scope.spill().newSpool();
        this.agreement = node.strategy() == EnvelopeNode.Strategy.CONCAT
                ? new CommonSections(node, scope.job().plan().nodes())
                : null;
    }

    /** Takes a row's origin and its arguments for the footer's calls. */
    void add(Origin origin, Value[] arguments) {
        if (agreement != null) {
            agreement.add(origin);
        }
        Open frame = mixed ? null : frameOf(origin);
        if (frame != null) {
            frame.totals().add(0, arguments, 0);
            if (frame.totals().byteSize() > recordSize) {
                throw JobFailure.in(node, new LimitExceeded(
                        "a frame's `footer` collects more than " + recordSize + " bytes", "record-size")).at(origin);
            }
        }
    }

    /**
     * Whether a frame may have come back after another. Remembering them all would take memory, so any frame that is
     * out of the order of reading counts. The log is then of no use.
     */
    boolean areMixed() {
        return mixed;
    }

    /** The incoming sections that a single frame of all rows keeps. */
    MapValue agreed() {
        return agreement == null ? MapValue.EMPTY : agreement.sections();
    }

    /** After the last row. The caller closes it. */
    Spool finish() {
        if (open == null && agreement != null) {
            open = start(Origin.NONE);
        }
        endFrame();
        return log;
    }

    private @Nullable Open frameOf(Origin origin) {
        Frame frame = Frame.of(origin);
        if (open != null && (agreement != null || frame.equals(open.frame()))) {
            return open;
        }
        mixed = !grouped && open != null && frame.isBefore(open.frame());
        endFrame();
        open = mixed ? null : start(origin);
        return open;
    }

    private Open start(Origin first) {
        Accumulators totals = new Accumulators(node.footer().calls(), space);
        totals.newGroup();
        return new Open(Frame.of(first), first, totals);
    }

    private void endFrame() {
        if (open != null) {
            Value[] saved = new Value[node.footer().calls().size()];
            open.totals().save(0, saved, 0);
            log.add(new Row(saved, Carried.NONE, open.first()));
            open = null;
        }
    }

    /** The incoming sections on which all documents that have them agree, for a frame that is made of them all. */
    private static final class CommonSections {
        private final EnvelopeNode node;
        private final Set<String> replaced;
        private final Map<String, PlanNode> users;
        private final SequencedMap<String, Value> agreed = new LinkedHashMap<>();
        private final Set<String> disputed = new HashSet<>();
        private Document last = Document.PLAIN;

        CommonSections(EnvelopeNode node, List<PlanNode> plan) {
            this.node = node;
            this.replaced = node.replaced();
            this.users = OriginAnalysis.usersOfSections(node, plan);
        }

        /** @throws JobFailure if the row's document disputes a section that is used downstream */
        @SuppressWarnings("ReferenceEquality") // Neighbours share instances; a miss only costs a comparison.
        void add(Origin origin) {
            if (origin.document() == last) {
                return;
            }
            last = origin.document();
            for (Map.Entry<String, Value> section : last.sections().entries().entrySet()) {
                String name = section.getKey();
                if (!disputed.contains(name) && !replaced.contains(name)) {
                    Value earlier = agreed.putIfAbsent(name, section.getValue());
                    if (earlier != null && !Values.equal(earlier, section.getValue())) {
                        dispute(name, origin);
                    }
                }
            }
        }

        MapValue sections() {
            return new MapValue(agreed);
        }

        private void dispute(String name, Origin origin) {
            PlanNode user = users.get(name);
            if (user != null) {
                String cause = ("`strategy: concat` makes one frame, but `%s` differs from that of an earlier record, "
                        + "and `%s` uses it; make a section for it in `config.header`, or use `strategy: preserve`")
                        .formatted(EnvelopeNode.shown(name), user.name());
                throw JobFailure.ruleBroken(node, cause).at(origin);
            }
            agreed.remove(name);
            disputed.add(name);
        }
    }
}
