package dev.clinker.engine.edit;

import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.job.JobReport;
import dev.clinker.plan.graph.Editing;
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the edited message in the place of the one that each row has, and hands the row on to be written. */
public final class EditOperator implements Operator {

    private static final String WITHHELD = "an expression or an escape fails there; with `reject_text: true` the "
            + "reject says how, which may show the message's values";

    private final Operator output;
    private final Editing editing;
    private final NodeScope scope;
    private final Schema incoming;
    private final BitSet matchedInJob = new BitSet();
    /** By the id of a segment with a total, how many messages lost lines that it counts. */
    private final Map<String, Long> staleInJob = new TreeMap<>();
    private long replacedInJob;

    public EditOperator(Operator output, Editing editing, NodeScope scope) {
        this.output = output;
        this.editing = editing;
        this.scope = scope;
        this.incoming = scope.incoming(0);
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return new Editor(output.receiver(input, step), step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        output.inputComplete(input, feeder);
        JobReport.NodeCounts counts = scope.tally().counts();
        if (counts.in() > counts.rejected() && scope.job().probe().isEmpty()) {
            warnOfIdleRules();
        }
        if (replacedInJob > 0) {
            scope.warn("`replace_delimiters` replaced %s of the characters in new values".formatted(replacedInJob));
        }
        staleInJob.forEach((id, count) -> scope.warn(("lines were dropped from %s %s whose `%s` no rule sets, so its "
                + "totals are those of the message as it was")
                .formatted(count, count == 1 ? "message" : "messages", id)));
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        output.drain(feeder);
    }

    private void warnOfIdleRules() {
        for (int rule = 0; rule < editing.rules().size(); rule++) {
            if (!matchedInJob.get(rule)) {
                scope.warn("rule %s of `edit`, for `%s`, matched no segment of any message"
                        .formatted(rule + 1, editing.rules().get(rule).record().value()));
            }
        }
    }

    private final class Editor extends Forwarding {

        private final Step step;
        private final RuleRunner rules;
        private final boolean previews = scope.job().probe().isPresent();
        /** For a preview: by path, the first value that the message at hand was given. */
        private final SequencedMap<String, Value> shown = new LinkedHashMap<>();
        private final BitSet matched = new BitSet();
        private final Map<String, Long> stale = new HashMap<>();
        private long replaced;

        Editor(Receiver next, Step step) {
            super(next);
            this.step = step;
            this.rules = new RuleRunner(editing, scope, step, previews ? shown::putIfAbsent : (path, value) -> {});
        }

        @Override
        public void accept(Row row) throws IOException {
            rules.open(row);
            Value edited;
            try {
                edited = edit();
            } catch (RecordFailure failure) {
                reject(row, failure);
                return;
            }
            Value[] values = row.values().clone();
            values[rules.messageAt()] = edited;
            super.accept(new Row(values, previews ? shown(edited) : Carried.NONE, row.origin()));
        }

        @Override
        public void commit() throws IOException {
            matchedInJob.or(matched);
            stale.forEach((id, count) -> staleInJob.merge(id, count, Long::sum));
            stale.clear();
            replacedInJob += replaced;
            replaced = 0;
            super.commit();
        }

        private Value edit() {
            shown.clear();
            for (int rule = 0; rule < editing.rules().size(); rule++) {
                if (rules.apply(rule)) {
                    matched.set(rule);
                }
            }
            Value edited = rules.editor().finish();
            replaced += rules.editor().replaced();
            String count = rules.editor().staleCount();
            if (count != null) {
                stale.merge(count, 1L, Long::sum);
            }
            return edited;
        }

        private Carried shown(Value edited) {
            shown.put(Editing.TEXT, rules.editor().text(edited));
            return new Carried(List.copyOf(shown.keySet()), shown.values().toArray(Value[]::new));
        }

        /** Without {@code reject_text}, only the hidden columns go along: they say what falls with the row. */
        private void reject(Row row, RecordFailure cause) {
            RecordFailure failure = describe(row, cause);
            if (editing.rejectText()) {
                Value text = rules.editor().text(row.get(rules.messageAt()));
                String name = incoming.indexOf(Editing.TEXT) < 0 ? Editing.TEXT : "$" + Editing.TEXT;
                step.reject(failure, incoming,
                        new Row(row.values(), new Carried(List.of(name), new Value[]{text}), row.origin()));
                return;
            }
            int[] hidden = IntStream.range(0, incoming.size()).filter(at -> incoming.column(at).hidden()).toArray();
            step.reject(failure, new Schema(IntStream.of(hidden).mapToObj(incoming::column).toList()),
                    new Row(IntStream.of(hidden).mapToObj(row::get).toArray(Value[]::new), Carried.NONE, row.origin()));
        }

        private RecordFailure describe(Row row, RecordFailure cause) {
            String id = rules.editor().controlId();
            String path = cause.field();
            boolean mayShow = editing.rejectText() || cause.category() == Category.UNWRITABLE_RECORD;
            RecordFailure failure = new RecordFailure(Category.UNWRITABLE_RECORD,
                    "message %s of its file%s cannot be edited%s: %s".formatted(row.origin().document().message(),
                            id.isEmpty() ? "" : ", with the control id " + ValueText.quote(id) + ",",
                            path == null ? "" : " at `" + path + "`", mayShow ? cause.message() : WITHHELD));
            Optional.ofNullable(path).ifPresent(failure::inField);
            Optional.ofNullable(cause.span()).or(() -> placeOf(path)).ifPresent(failure::at);
            return failure;
        }

        private Optional<Span> placeOf(@Nullable String path) {
            return editing.rules().stream().flatMap(rule -> rule.set().stream()).map(Editing.Assignment::path)
                    .filter(written -> written.value().equals(path))
                    .map(Spanned::span)
                    .findFirst();
        }
    }
}
