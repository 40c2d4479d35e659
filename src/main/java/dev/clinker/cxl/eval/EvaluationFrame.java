package dev.clinker.cxl.eval;

import dev.clinker.cxl.builtin.WorkMeter;
import dev.clinker.cxl.check.FrameLayout;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** All that changes while CXL runs. One frame serves record after record, on one thread. */
public final class EvaluationFrame {
    private static final Value[] NO_VALUES = new Value[0];

    final WorkMeter work;
    final List<AtomicReference<Value>> cells = new ArrayList<>();
    Value[] row = NO_VALUES;
    Origin origin = Origin.NONE;
    /** Only for a {@code distinct} of whole records. */
    final CarriedKey carried = new CarriedKey();

    /** Those of the text, or of the function that is running. */
    Value[] slots;

    /** The record that is being built. */
    Value[] out = NO_VALUES;
    IntFunction<Value> results = call -> {
        throw new IllegalStateException("no results were supplied for the aggregate or window calls");
    };

    /** The records that {@code emit each} has finished. */
    final List<Value[]> made = new ArrayList<>();
    long maxExpansion = Long.MAX_VALUE;
    final boolean holdsSentVariable;
    /** Whether what is running may handle a value that must not be shown; see {@link RedactingEvaluator}. */
    boolean withholding;

    private final @Nullable Environment environment;
    private final Value[] ownSlots;

    public EvaluationFrame(FrameLayout layout, Environment environment) {
        this.environment = environment;
        this.work = new WorkMeter(environment.stepLimit(), environment.recordSize(), environment::checkpoint,
                entry -> environment.trace(withholding ? () -> RedactingEvaluator.WITHHELD : entry));
        work.reportMemoryTo(environment::holdMade);
        this.holdsSentVariable = layout.vars().stream().anyMatch(environment::wasSent);
        this.ownSlots = new Value[layout.slots()];
        this.slots = ownSlots;
        for (FrameLayout.JobValue value : layout.jobValues()) {
            ownSlots[value.slot()] = switch (value.fact()) {
                case VARIABLE -> environment.variable(value.name());
                case START_TIME -> environment.startTime();
                case PIPELINE_NAME -> StringValue.of(environment.pipelineName());
                case JOB_ID -> StringValue.of(environment.jobId());
            };
        }
        layout.pipelineVariables().forEach(variable -> cells.add(environment.pipelineVariable(variable)));
    }

    /** For constants, which need neither a record nor a job. */
    EvaluationFrame(WorkMeter work) {
        this.environment = null;
        this.work = work;
        this.holdsSentVariable = false;
        this.ownSlots = NO_VALUES;
        this.slots = ownSlots;
    }

    /** As {@link #start(Value[], Origin)}, for statements that may compare carried fields. */
    public void start(Row record) {
        carried.turnTo(record.carried());
        start(record.values(), record.origin());
    }

    /** Turns to the next record, however the last one ended. */
    public void start(Value[] values, Origin readAt) {
        row = values;
        origin = readAt;
        slots = ownSlots;
        work.startRecord();
        // Even the cheapest record counts toward the next checkpoint.
        work.charge(1);
    }

    /** Sets what the aggregate or window calls give from now on, by their numbers. */
    public void supply(IntFunction<Value> callResults) {
        results = callResults;
    }

    /** What a slot holds that is one of the layout's {@link FrameLayout#jobValues()}. */
    public Value jobValue(int slot) {
        return ownSlots[slot];
    }

    public void limitExpansion(long records) {
        maxExpansion = records;
    }

    public Value evaluate(Evaluator evaluator) {
        if (evaluator instanceof Evaluator.Input input) {
            return row[input.position()];
        }
        if (evaluator instanceof Evaluator.Constant constant) {
            return constant.value();
        }
        if (evaluator instanceof Evaluator.Slot slot) {
            return slots[slot.index()];
        }
        return evaluator.compute(this);
    }

    /** Whether a condition is true; null is not. */
    public boolean holds(Evaluator condition) {
        return evaluate(condition) instanceof BoolValue bool && bool.value();
    }

    Value[] evaluateAll(Evaluator[] evaluators) {
        Value[] values = new Value[evaluators.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = evaluate(evaluators[i]);
        }
        return values;
    }

    public int slotCount() {
        return ownSlots.length;
    }

    public Environment environment() {
        return Objects.requireNonNull(environment);
    }
}
