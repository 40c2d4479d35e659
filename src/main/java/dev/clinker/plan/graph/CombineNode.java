package dev.clinker.plan.graph;

import dev.clinker.cxl.Expression;
import dev.clinker.cxl.Program;
import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.check.Reads;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins each record of its driver to the records of its other inputs. Inputs go by their numbers in {@code joined}.
 *
 * @param joined the inputs as they lie side by side in a joined row
 * @param steps one for each input but the driver, in joining order
 * @param unreadOfDriver the positions in the driver's schema of the columns that only a reject shows
 * @param unmatched the ports after the first
 * @param program null under {@link Match#COLLECT}
 * @param followers what fills the last columns of {@code schema}, after those that the program or a collect makes
 */
public record CombineNode(
        String name,
        Span span,
        List<Port> inputs,
        JoinInputs joined,
        List<JoinStep> steps,
        List<Integer> unreadOfDriver,
        Rules rules,
        Choice choice,
        List<UnmatchedPort> unmatched,
        @Nullable Program program,
        List<Follower> followers,
        Schema schema) implements PlanNode {

    /**
     * Under {@link Match#ONE}, the last column of each input but the driver in {@code joined}. The incoming rows lack
     * it: the node fills it with where the record was read, to name matches that disagree.
     */
    public static final Column ORIGIN = Column.hidden("$origin", Type.INT.orNull());

    /**
     * Where the other input has a port, a column of it in {@code joined}, after its own. The node fills it with a
     * number for each record, to note which have matched.
     */
    public static final Column ORDINAL = Column.hidden("$ordinal", Type.INT.orNull());

    public CombineNode {
        unmatched = List.copyOf(unmatched);
        inputs = List.copyOf(inputs);
        steps = List.copyOf(steps);
        unreadOfDriver = List.copyOf(unreadOfDriver);
        followers = List.copyOf(followers);
    }

    /** Which of its matches give a driver record's rows. */
    public enum Match {
        /** Any of them, since all must give the same result. */
        ONE,
        FIRST,
        /** The first that no other driver record has taken. */
        ONE_TO_ONE,
        ALL,
        COLLECT
    }

    /** What becomes of a driver record that matches nothing. */
    public enum OnMiss {
        NULL_FIELDS,
        SKIP,
        ERROR
    }

    /**
     * The settings that are taken as written.
     *
     * @param keepsDriver whether a row starts with the driver's columns and has its carried fields, as it always does
     *        under {@link Match#COLLECT}
     */
    public record Rules(Match match, OnMiss onMiss, boolean keepsDriver, OptionalLong maxOutputRows,
            Propagation propagation) {
        public Rules with(OnMiss replacement) {
            return new Rules(match, replacement, keepsDriver, maxOutputRows, propagation);
        }
    }

    /**
     * The orders that settle which records meet. Each is empty for input order.
     *
     * @param pickBy of a driver record's matches, by the other input's columns
     * @param orderBy in which the driver's records choose, under {@link Match#ONE_TO_ONE}
     */
    public record Choice(List<SortField> pickBy, List<SortField> orderBy) {}

    /** A port for the records of one input that match nothing, which leave as they came. */
    public record UnmatchedPort(String name, int input, Schema schema) {}

    /** Whose correlation groups a row belongs to. */
    public sealed interface Propagation {

        /** Its driver record's. */
        record Driver() implements Propagation {}

        /** Those of every record in it. */
        record All() implements Propagation {}

        /** Those of its records whose key holds one of these columns. */
        record Named(List<Spanned<String>> columns) implements Propagation {}
    }

    /**
     * A hidden column of the rows. If it {@linkplain HiddenColumns#isCorrelation names groups}, it has those of all its
     * places; any other has the first value that is not null.
     */
    public record Follower(Column column, List<Place> places) {}

    /**
     * A hidden column of an input. It is null where that input is padded.
     *
     * @param position in the input's own schema
     */
    public record Place(int input, int position) {}

    @Override
    public String type() {
        return "combine";
    }

    /** A driver record's only row is still that record, provided that it has an identity to pass on. */
    @Override
    public boolean makesRecords() {
        Schema driving = joined.inputs().get(driver()).schema();
        int identity = driving.indexOfHidden(HiddenColumns.IDENTITY);
        return rules.match() == Match.ALL || identity < 0 || driving.column(identity).type().nullable();
    }

    /**
     * Where an input has the groups whose records must stay out if the group has failed. For the driver that is all of
     * them, if its records take others from later drivers or from a port. For another input it is those that end here,
     * since no row falls with them.
     */
    public int[] gatedGroups(int input) {
        int[] groups = HiddenColumns.groups(joined.inputs().get(input).schema());
        if (input == driver()) {
            boolean takesRecords = rules.match() == Match.ONE_TO_ONE
                    || unmatched.stream().anyMatch(port -> port.input() != input);
            return takesRecords ? groups : new int[0];
        }
        List<Place> followed = followers.stream().flatMap(follower -> follower.places().stream()).toList();
        return IntStream.of(groups).filter(mark -> !followed.contains(new Place(input, mark))).toArray();
    }

    @Override
    public List<String> ports() {
        return Stream.concat(Stream.of(""), unmatched.stream().map(UnmatchedPort::name)).toList();
    }

    @Override
    public Schema schema(int port) {
        return port == 0 ? schema : unmatched.get(port - 1).schema();
    }

    /** The port for an input's unmatched records, if it has one. */
    public OptionalInt portOf(int input) {
        return IntStream.rangeClosed(1, unmatched.size()).filter(port -> unmatched.get(port - 1).input() == input)
                .findAny();
    }

    public int driver() {
        return joined.driver();
    }

    /** Whether a step's later matches go unused. An inner join may find that the first leads nowhere later on. */
    public boolean takesOnlyFirstMatch(int step) {
        return rules.match() == Match.FIRST
                && (step == steps.size() - 1 || rules.onMiss() != OnMiss.SKIP || matchesFareAlike(step));
    }

    /** Whether the driver record alone, with no earlier match, settles what a step looks for. */
    public boolean probesByDriver(int step) {
        return columnsRead(steps.get(step).probes()).allMatch(isOf(driver()));
    }

    /** If so, where one match of the step leads nowhere all do, and trying them could not even fail. */
    private boolean matchesFareAlike(int step) {
        Stream<Expression> later = steps.stream().skip(step + 1L)
                .flatMap(join -> Stream.concat(join.probes(), join.tests().stream()));
        return steps.get(step).tests().isEmpty() && columnsRead(later).noneMatch(isOf(steps.get(step).input()));
    }

    private static Stream<String> columnsRead(Stream<Expression> expressions) {
        return expressions.flatMap(expression -> expression.reads().columns().stream());
    }

    private Predicate<String> isOf(int input) {
        return column -> column.startsWith(qualifier(input) + ".");
    }

    public String qualifier(int input) {
        return joined.inputs().get(input).qualifier();
    }

    @Override
    public List<Port> originsFrom() {
        return IntStream.range(0, inputs.size())
                .filter(input -> input == driver() || portOf(input).isPresent())
                .mapToObj(inputs::get)
                .toList();
    }

    @Override
    public Stream<Reads> reads() {
        Stream<Reads> ofWhere = steps.stream().flatMap(JoinStep::expressions).map(Expression::reads);
        return Stream.concat(ofWhere, Stream.ofNullable(program).map(Program::reads));
    }
}
