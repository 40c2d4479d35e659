package dev.clinker.engine.output;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.source.Uploads;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.Value;
import dev.clinker.spill.PayloadCursor;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes an output's rows as they come, or keeps them until it can. */
public final class OutputOperator implements Operator {
    private final OutputNode node;
    private final NodeScope scope;
    private final SeenCarriedNames carried;
    private final WrittenTypes types;
    private final OutputFiles files;
    private final boolean notesTypes;
    private final @Nullable Backlog backlog;
    private final OutputWriter writer;
    private final @Nullable List<String> header;

    public OutputOperator(OutputNode node, NodeScope scope, Uploads uploads, Downloads downloads) throws IOException {
        this.node = node;
        this.scope = scope;
        this.carried = new SeenCarriedNames(node, scope);
        this.types = new WrittenTypes(node, scope, uploads);
        this.files = new OutputFiles(node, types.typed(Projection.planned(node)).columns(), scope, uploads, downloads);
        this.header = node.widensHeader() ? carriedByEveryRow(uploads) : List.of();
        this.writer = writer(header == null ? List.of() : header);
        this.notesTypes = header == null ? node.writePlan().storesTypes() : types.needsValues(projection(header));
        this.backlog = Backlog.ifNeeded(node, scope, header == null || notesTypes ? null : writer);
    }

    @Override
    public Receiver receiver(int input, Step step) {
        Receiver receiver = carried.noting(step, backlog == null ? writer.receiver(step) : backlog.receiver(step));
        Receiver typing = notesTypes ? types.noting(receiver) : receiver;
        return DroppingNulls.before(Respelling.before(typing, node, step), node, step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        if (backlog != null) {
            backlog.write(writer(carried.written()), feeder);
        }
        if (scope.tally().counts().in() > 0) {
            carried.checkExpected();
        }
        files.finish();
    }

    /** The carried fields that become columns, if they are known before any row is. */
    public Optional<List<String>> settledHeader() {
        return Optional.ofNullable(header);
    }

    /** Writes, in place of any rows, the records that tasks have made with an {@link EncodingOperator}. */
    public void writeEncoded(PayloadCursor rows) throws IOException {
        scope.tally().add(0, writer.writeEncoded(rows), 0, 0);
    }

    @Override
    public void absorb(Value summary) {
        carried.absorb(summary);
    }

    private OutputWriter writer(List<String> carriedColumns) throws IOException {
        return new OutputWriter(node, scope, types.typed(projection(carriedColumns)), files);
    }

    private Projection projection(List<String> carriedColumns) {
        return Projection.of(node, carriedColumns);
    }

    /** The carried fields to write, if the files' headers prove that every row has just those; else null. */
    private @Nullable List<String> carriedByEveryRow(Uploads uploads) throws IOException {
        if (!node.carriers().late().isEmpty()) {
            return null;
        }
        CarriedFields rules = node.fields().carried();
        Set<List<String>> headers = new HashSet<>();
        if (node.carriers().rowsWithNone()) {
            headers.add(List.of());
        }
        for (String source : node.carriers().sources()) {
            for (List<String> names : uploads.carriedByHeaders((SourceNode) scope.job().plan().node(source))) {
                headers.add(rules.respell(names).stream().filter(rules::writes).toList());
            }
        }
        return headers.size() > 1 ? null : headers.stream().findAny().orElse(List.of());
    }
}
