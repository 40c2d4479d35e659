package dev.clinker.cxl;

import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.Reads;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.record.BoolValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A condition over totals of whole inputs, as a check has. Each of its aggregate calls reads one input. */
public final class Clause {
    private static final int LONGEST_SIDE = 100;

    private final CheckedScript.Clause checked;
    private final Aggregation whole;
    private final List<Part> parts = new ArrayList<>();
    /** By call, the number of its part and its number there. */
    private final int[] partOfCall;
    private final int[] numberInPart;

    /** @param totals of which only the calls and their arguments count. Those read a joined row. */
    public record Part(int input, Aggregation totals) {}

    /** Gives the result of a call of a part. */
    @FunctionalInterface
    public interface Results {
        Value of(int part, int call);
    }

    Clause(CheckedScript.Clause checked, Scope scope, Generator generator) {
        this.checked = checked;
        this.whole = new Aggregation(checked.grouped(), scope, generator);
        this.partOfCall = new int[checked.inputs().size()];
        this.numberInPart = new int[partOfCall.length];
        for (int input : new TreeSet<>(checked.inputs())) {
            parts.add(new Part(input, new Aggregation(callsOf(input), scope, generator)));
        }
    }

    public List<Part> parts() {
        return parts;
    }

    public Reads reads() {
        return whole.reads();
    }

    /**
     * Empty if it is true. Otherwise it is what was found: a comparison with the values of its sides, such as
     * {@code 18 == 19}, or else {@code false} or {@code null}.
     *
     * @throws RecordFailure if it fails
     */
    public Optional<String> judge(Results results, Environment environment) {
        Value[] values = whole.groups(environment)
                .finish(new Value[0], call -> results.of(partOfCall[call], numberInPart[call]));
        if (values[values.length - 1].equals(BoolValue.TRUE)) {
            return Optional.empty();
        }
        if (checked.relation() == null) {
            return Optional.of(show(values[0]));
        }
        boolean sent = checked.grouped().layout().vars().stream().anyMatch(environment::wasSent);
        return Optional.of(IntStream.range(0, 2)
                .mapToObj(side -> sent && checked.fromVars().get(side) ? "(a value from `vars`)" : show(values[side]))
                .collect(Collectors.joining(" " + checked.relation() + " ")));
    }

    private CheckedScript.Grouped callsOf(int input) {
        CheckedScript.Grouped all = checked.grouped();
        List<Term> arguments = new ArrayList<>();
        List<AggregateCall> calls = new ArrayList<>();
        for (int number = 0; number < partOfCall.length; number++) {
            AggregateCall call = all.calls().get(number);
            if (checked.inputs().get(number) == input) {
                partOfCall[number] = parts.size();
                numberInPart[number] = calls.size();
                calls.add(new AggregateCall(call.function(), call.arguments(), arguments.size(), call.fraction(),
                        call.type(), call.span()));
                arguments.addAll(
                        all.arguments().subList(call.firstArgument(), call.firstArgument() + call.arguments().size()));
            }
        }
        return new CheckedScript.Grouped(List.of(), arguments, calls, List.of(), List.of(), all.output(), all.layout(),
                all.reads());
    }

    private static String show(Value value) {
        String text = value instanceof NullValue ? "null" : StringUtils.abbreviate(ValueText.of(value), LONGEST_SIDE);
        return value instanceof StringValue ? '"' + text + '"' : text;
    }
}
