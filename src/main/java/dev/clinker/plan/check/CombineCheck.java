package dev.clinker.plan.check;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.cxl.JoinCondition;
import dev.clinker.cxl.Program;
import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.CombineConfig;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CombineNode.Follower;
import dev.clinker.plan.graph.CombineNode.Place;
import dev.clinker.plan.graph.CombineNode.Propagation;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.Port;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks a combine's condition and program over its inputs side by side, and works out the rows that leave it. */
final class CombineCheck {
    private final Site site;
    private final CombineConfig.Join join;
    private final CombineNode.Rules rules;
    private final List<Spanned<String>> qualifiers;
    private final Map<String, Integer> inputByQualifier = new LinkedHashMap<>();
    private final List<Flow> flows;
    private final int driver;
    private final List<CombineNode.UnmatchedPort> unmatched;
    private final Flow context;

    private final List<Column> columns = new ArrayList<>();
    private final List<Lineage> lineage = new ArrayList<>();

    private CombineCheck(CombineConfig config, Site site) {
        this.site = site;
        this.join = config.join();
        this.qualifiers = config.qualifiers();
        qualifiers.forEach(qualifier -> inputByQualifier.put(qualifier.value(), inputByQualifier.size()));
        this.flows = site.inputs().stream().map(Site.Inflow::flow).toList();
        this.driver = join.drive().map(drive -> findInput(drive, "drive")).filter(input -> input >= 0).orElse(0);
        this.unmatched = findUnmatched();
        this.rules = hasPort(driver) ? skippingMisses() : join.rules();
        RowHistory provenance = flows.get(driver).provenance().joining(flows.stream().map(Flow::provenance).toList());
        this.context = Flow.of(Schema.of(), List.of(), flows.stream().anyMatch(Flow::open),
                rules.keepsDriver() ? provenance : provenance.withoutCarried());
    }

    static CheckedNode check(CombineConfig config, Site site) {
        if (!config.qualifiers().isEmpty()) {
            int errors = site.diagnostics().errorCount();
            return new CombineCheck(config, site).check(errors);
        }
        // Without inputs, the CXL can still have mistakes of its own.
        CxlCompiler cxl = site.context().cxl();
        config.join().where().ifPresent(text -> cxl.condition(text, site.scope(Flow.UNKNOWN), site.diagnostics()));
        config.join().program().ifPresent(text -> cxl.program(text, site.scope(Flow.UNKNOWN), site.diagnostics()));
        return CheckedNode.broken(Flow.UNKNOWN);
    }

    /** @param errors how many there were before this node */
    private CheckedNode check(int errors) {
        CombineNode.Choice choice = choice();
        CxlCompiler cxl = site.context().cxl();
        Scope scope = site.scope(context);
        JoinInputs whileJoining = inputs(rules.onMiss() != CombineNode.OnMiss.SKIP);
        JoinInputs asWritten = inputs(rules.onMiss() == CombineNode.OnMiss.NULL_FIELDS);
        Optional<JoinCondition> where = join.where()
                .map(text -> cxl.where(text, scope, whileJoining, totals(), site.diagnostics()));
        Optional<Program> program = join.program()
                .map(text -> cxl.combineProgram(text, scope, asWritten, rules.keepsDriver(), site.diagnostics()));

        boolean collects = rules.match() == CombineNode.Match.COLLECT;
        boolean known = collects ? addCollected() : program.map(this::addEmitted).orElse(false);
        List<CombineNode.Follower> followers = Followers.of(asWritten, rules.propagation(), site);
        followers.forEach(follower -> add(follower.column(), Lineage.NONE));
        Flow flow = Flow.of(new Schema(columns), lineage, context.open() || !known, context.provenance())
                .emitting(rules.keepsDriver() ? program.map(Program::emitted).orElse(List.of()) : List.of());
        if (where.isEmpty() || flow.open() || site.diagnostics().errorCount() > errors) {
            return new CheckedNode(Optional.empty(), flow, portFlows());
        }

        JoinPlanner planner = new JoinPlanner(whileJoining, where.get());
        program.ifPresentOrElse(compiled -> planner.keep(compiled.reads()), () -> {
            planner.keepVisible(driver);
            planner.keepVisible(1 - driver);
        });
        followers.stream().flatMap(follower -> follower.places().stream())
                .forEach(place -> planner.keep(place.input(), place.position()));
        choice.orderBy().forEach(field -> planner.keep(driver, field.column().position()));
        for (CombineNode.UnmatchedPort port : unmatched) {
            if (port.input() == driver) {
                planner.keepVisible(driver);
            } else {
                planner.keep(port.input(), port.schema().size());
            }
        }
        List<Port> ports = site.inputs().stream().map(Site.Inflow::port).toList();
        CombineNode node = new CombineNode(site.name(), site.span(), ports, whileJoining, planner.steps(),
                planner.unread(driver), rules, choice, unmatched, program.orElse(null), followers, flow.schema());
        return new CheckedNode(Optional.of(node), flow, portFlows());
    }

    /** Negative if there is none. */
    private int findInput(Spanned<String> qualifier, String key) {
        if (!inputByQualifier.containsKey(qualifier.value()) && site.config().wiring().complete()) {
            site.diagnostics().error(Code.INVALID_VALUE, qualifier.span(),
                    "`%s` names `%s`, which is not a qualifier in `input`".formatted(key, qualifier.value()))
                    .help("the qualifiers are " + Suggestions.list(inputByQualifier.keySet()))
                    .suggest(qualifier.value(), inputByQualifier.keySet());
        }
        return inputByQualifier.getOrDefault(qualifier.value(), -1);
    }

    private List<CombineNode.UnmatchedPort> findUnmatched() {
        List<MappingEntries.Entry<String>> written = join.unmatchedTo().spanned();
        site.withoutRepeats(written.stream().map(MappingEntries.Entry::value).toList(), "two ports are named `%s`");
        return written.stream().map(entry -> {
            int input = findInput(entry.key(), "unmatched_to");
            return new CombineNode.UnmatchedPort(entry.value().value(), input, flowOf(input).schema());
        }).toList();
    }

    private Flow flowOf(int input) {
        return input < 0 ? Flow.UNKNOWN : flows.get(input);
    }

    private Map<Integer, Flow> portFlows() {
        Map<Integer, Flow> byPort = new HashMap<>();
        unmatched.forEach(port -> byPort.put(byPort.size() + 1, flowOf(port.input())));
        byPort.put(NodeNames.SOME_PORT, Flow.UNKNOWN);
        return byPort;
    }

    private boolean hasPort(int input) {
        return unmatched.stream().anyMatch(port -> port.input() == input);
    }

    private CombineNode.Rules skippingMisses() {
        join.onMiss().filter(written -> join.rules().onMiss() != CombineNode.OnMiss.SKIP).ifPresent(written -> site
                .diagnostics()
                .error(Code.CONFLICT, written,
                        "`on_miss` can only be `skip` where the driver has a port in `unmatched_to`")
                .help("remove it: a driver record without a match goes to that port"));
        return join.rules().with(CombineNode.OnMiss.SKIP);
    }

    private CombineNode.Choice choice() {
        join.needsTwoInputs().filter(key -> qualifiers.size() > 2).ifPresent(key -> site.diagnostics()
                .error(Code.CONFLICT, key, "`pick_by`, `unmatched_to` and `match: one_to_one` take two inputs, but "
                        + "`input` has " + qualifiers.size())
                .help("join each further input with a combine of its own"));
        if (qualifiers.size() != 2) {
            return new CombineNode.Choice(List.of(), List.of());
        }
        QualifiedColumns named = new QualifiedColumns(site, qualifiers);
        return new CombineNode.Choice(named.order(join.pickBy(), 1 - driver, "pick_by"),
                named.order(join.orderBy(), driver, "order_by"));
    }

    /** The other inputs that are a single row, and so need no term to link them. */
    private List<Integer> totals() {
        return IntStream.range(0, qualifiers.size())
                .filter(input -> input != driver && site.inputs().get(input).isTotal())
                .boxed()
                .toList();
    }

    private JoinInputs inputs(boolean padded) {
        List<JoinInputs.Input> inputs = new ArrayList<>();
        inputByQualifier.forEach((qualifier, input) -> {
            Schema schema = flows.get(input).schema();
            if (input != driver && hasPort(input)) {
                schema = schema.followedBy(List.of(CombineNode.ORDINAL));
            }
            if (input != driver && rules.match() == CombineNode.Match.ONE) {
                schema = schema.followedBy(List.of(CombineNode.ORIGIN));
            }
            inputs.add(new JoinInputs.Input(qualifier, padded && input != driver ? nullable(schema) : schema));
        });
        return new JoinInputs(inputs, driver);
    }

    private static Schema nullable(Schema schema) {
        return new Schema(schema.columns().stream()
                .map(column -> new Column(column.name(), column.type().orNull(), column.hidden()))
                .toList());
    }

    /** Says whether these are all the columns that were meant. */
    private boolean addEmitted(Program program) {
        for (Column column : program.output().columns()) {
            List<String> read = program.lineageOf(column.name());
            add(column, site.lineage(read.stream().map(this::lineageOf).toList())
                    .through(program.isCopy(column.name())));
        }
        return program.isComplete() && !columns.isEmpty();
    }

    /** As {@link #addEmitted}. */
    private boolean addCollected() {
        if (qualifiers.size() > 2) {
            site.diagnostics().error(Code.CONFLICT, qualifiers.get(2).span(),
                    "`match: collect` takes two inputs, but `input` has " + qualifiers.size())
                    .help("collect each further input with a combine of its own");
        }
        if (qualifiers.size() != 2) {
            return false;
        }
        Flow driving = flows.get(driver);
        Flow other = flows.get(1 - driver);
        Spanned<String> name = qualifiers.get(1 - driver);
        if (driving.schema().indexOf(name.value()) >= 0) {
            site.diagnostics().error(Code.DUPLICATE_NAME, name.span(),
                    "`match: collect` adds a column `%s`, which the driver already has".formatted(name.value()))
                    .help("the column is named after this qualifier, so choose another");
            return false;
        }
        driving.schema().visible().forEach(column -> add(column, driving.lineageOf(column.name())));
        add(Column.of(name.value(), Type.ARRAY), site.lineage(other.schema().names(), other).through(false));
        return true;
    }

    private void add(Column column, Lineage from) {
        columns.add(column);
        lineage.add(from);
    }

    private Lineage lineageOf(String qualified) {
        String[] parts = qualified.split("\\.", 2);
        return flows.get(Objects.requireNonNull(inputByQualifier.get(parts[0]))).lineageOf(parts[1]);
    }

    /**
     * Works out the hidden columns of a combine's rows: the driver's, except that {@code propagate_ck} says whose
     * correlation groups, and keys, go on.
     */
    private static final class Followers {
        private final JoinInputs inputs;
        private final Map<String, Follower> byName = new LinkedHashMap<>();

        private Followers(JoinInputs inputs) {
            this.inputs = inputs;
        }

        static List<Follower> of(JoinInputs inputs, Propagation propagation, Site site) {
            HiddenColumnPlanner marking = site.context().marking();
            Followers followers = new Followers(inputs);
            switch (propagation) {
                case Propagation.Driver driver -> followers.follow(inputs.driver(), column -> true);
                case Propagation.All all -> followers.followAll(column -> true);
                case Propagation.Named(List<Spanned<String>> columns) -> {
                    Set<String> chosen = marking.marksOfKeysHolding(columns, inputs, site);
                    followers.followAll(column -> chosen.contains(column.name()));
                }
            }
            if (marking.rejects() && followers.byName.values().stream().anyMatch(Followers::namesGroups)) {
                followers.byName.putIfAbsent(HiddenColumns.IDENTITY,
                        new Follower(HiddenColumnPlanner.IDENTITY, List.of()));
            }
            return List.copyOf(followers.byName.values());
        }

        private void followAll(Predicate<Column> chosen) {
            follow(inputs.driver(), column -> !isOfKey(column) || chosen.test(column));
            for (int input = 0; input < inputs.inputs().size(); input++) {
                if (input != inputs.driver()) {
                    // A total that many records look up must not tie their fates together.
                    follow(input,
                            column -> isOfKey(column) && !HiddenColumns.isOwnGroup(column) && chosen.test(column));
                }
            }
        }

        private void follow(int input, Predicate<Column> wanted) {
            Schema schema = inputs.inputs().get(input).schema();
            for (int position = 0; position < schema.size(); position++) {
                Column column = schema.column(position);
                if (column.hidden() && wanted.test(column)) {
                    byName.merge(column.name(), new Follower(column, List.of(new Place(input, position))),
                            Followers::both);
                }
            }
        }

        private static Follower both(Follower first, Follower second) {
            return new Follower(Column.hidden(first.column().name(), first.column().type().or(second.column().type())),
                    Stream.concat(first.places().stream(), second.places().stream()).toList());
        }

        private static boolean namesGroups(Follower follower) {
            return HiddenColumns.isCorrelation(follower.column());
        }

        private static boolean isOfKey(Column column) {
            return HiddenColumns.isCorrelation(column) || HiddenColumns.isKey(column);
        }
    }
}
