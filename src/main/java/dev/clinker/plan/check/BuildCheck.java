package dev.clinker.plan.check;

import dev.clinker.cxl.BlockExpression;
import dev.clinker.cxl.check.BlockVariable;
import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.plan.check.OutputCheck.OutputContent;
import dev.clinker.plan.config.BlocksConfig;
import dev.clinker.plan.config.FieldChoice;
import dev.clinker.plan.config.OutputConfig;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.Building.Assignment;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.OutputKind;
import dev.clinker.plan.graph.OutputNode.WrittenFields;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks an output's {@code set}, {@code after} and {@code group_by}. The format checks the paths. */
final class BuildCheck {
    private static final String ENVELOPE = "envelope";
    private static final String HEADER = "header";
    private static final String SUMMARY = "summary";
    private static final Set<String> RESERVED = Set.of(ENVELOPE, HEADER, SUMMARY, BlockOptions.MESSAGE);
    /** Blocks are written by recursion, and each level sorts by a further key. */
    private static final int MOST_LEVELS = 32;
    /** Paths are compared in pairs. */
    private static final int MOST_PATHS = 5000;

    private final OutputConfig output;
    private final BlocksConfig config;
    private final Site site;
    private final Flow input;
    private final Scope scope;
    private final Diagnostics diagnostics;
    private final List<Column> columns = new ArrayList<>();
    private final List<Lineage> lineage = new ArrayList<>();
    private final List<Building.Level> levels = new ArrayList<>();
    private final List<OutputBlocks.Level> described = new ArrayList<>();

    BuildCheck(OutputConfig output, BlocksConfig config, Site site) {
        this.output = output;
        this.config = config;
        this.site = site;
        this.input = site.input().flow();
        this.scope = site.scope(input);
        this.diagnostics = site.diagnostics();
    }

    /** @param pathColumns what the {@code {column:NAME}} tokens of the output's path name */
    OutputContent check(List<Spanned<String>> pathColumns, OutputFacts facts) {
        refuseFieldChoice();
        Optional<BlockOptions> options = output.format().blockOptions(config.span(), diagnostics)
                .filter(this::namesLevels);
        if (options.isEmpty()) {
            return new OutputContent(Optional.empty(), Optional.empty(), Optional.empty(), List.of());
        }
        Spanned<String> record = Objects.requireNonNull(options.get().record());
        boolean rowIsMessage = record.value().equals(BlockOptions.MESSAGE);
        List<Spanned<String>> within = options.get().within();
        checkBlockNames(within, rowIsMessage ? null : record.value());

        List<Assignment> envelope = assignments(ENVELOPE, config.set(), ENVELOPE, false, Set.of());
        addMessage(new Spanned<>(BlockOptions.MESSAGE, config.span()));
        within.forEach(level -> addLevel(level, true));
        if (!rowIsMessage) {
            addLevel(record, false);
        }

        List<KeyColumn> messageKeys = levels.getFirst().keys();
        if (output.limit().isPresent() && !messageKeys.isEmpty()) {
            diagnostics.error(Code.CONFLICT, config.span(), "`limit` does not go with `group_by.message`")
                    .help("it counts rows, and so would cut messages short; pick whole ones with a `filter`");
        }
        List<KeyColumn> fileKeys = fileKeys(pathColumns, messageKeys);
        boolean rowsOpenLast = !rowIsMessage || messageKeys.isEmpty();
        OutputBlocks.Messages messages = messagesOfAFile(rowIsMessage && rowsOpenLast, messageKeys, fileKeys);
        OutputBlocks blocks = new OutputBlocks(items(envelope), described, messages, config.span());
        Optional<BuildPlan> format = output.format().build(blocks, facts, site.context().files()::yaml, diagnostics);
        Optional<Building> building = format.map(plan -> new Building(plan, fileKeys, envelope, levels, rowsOpenLast));
        if (messages == OutputBlocks.Messages.SEVERAL) {
            building.ifPresent(this::refuseLineCount);
        }
        return new OutputContent(building.map(OutputKind.class::cast),
                Optional.of(new WrittenFields(new Schema(columns), List.of(), CarriedFields.NONE)),
                format.map(WritePlan.class::cast), lineage);
    }

    private void refuseFieldChoice() {
        FieldChoice fields = output.fields();
        if (fields.mapping().isPresent() || !fields.exclude().isEmpty()) {
            String key = fields.mapping().isPresent() ? "mapping" : "exclude";
            diagnostics.error(Code.CONFLICT, fields.span(), "`" + key + "` does not go with `set`")
                    .help("remove it: only what an expression of `set` reads is written");
        }
    }

    private boolean namesLevels(BlockOptions options) {
        Spanned<String> record = options.record();
        if (options.broken()) {
            return false;
        }
        int errors = diagnostics.errorCount();
        if (record == null) {
            diagnostics.error(Code.CONFLICT, config.span(), "an output that builds blocks needs the option `record`")
                    .help("in `options`, name what each row opens, or write `record: message`");
            return false;
        }
        if (config.set().complete() && config.set().keys().isEmpty()) {
            diagnostics.error(Code.CONFLICT, config.span(), "an output that builds blocks needs paths in `set`");
        }
        List<Spanned<String>> names = new ArrayList<>(options.within());
        if (!record.value().equals(BlockOptions.MESSAGE)) {
            names.add(record);
        } else if (!names.isEmpty()) {
            diagnostics.error(Code.CONFLICT, record.span(), "`within` does not go with `record: message`");
        }
        int paths = Stream.of(config.set(), config.after()).flatMap(blocks -> blocks.spanned().stream())
                .mapToInt(block -> block.value().value().keys().size())
                .sum();
        if (names.size() > MOST_LEVELS || paths > MOST_PATHS) {
            diagnostics.error(Code.TOO_LARGE, config.span(),
                    "an output has at most %s levels and %s paths".formatted(MOST_LEVELS, MOST_PATHS));
        }
        for (Spanned<String> name : site.withoutRepeats(names, "two levels are named `%s`")) {
            if (RESERVED.contains(name.value())) {
                diagnostics.error(Code.INVALID_NAME, name.span(),
                        "a level cannot be named `" + name.value() + "`, which means a block of every output");
            }
        }
        return diagnostics.errorCount() == errors;
    }

    /** @param record null if each row is a message */
    private void checkBlockNames(List<Spanned<String>> within, @Nullable String record) {
        List<String> around = within.stream().map(Spanned::value).toList();
        List<String> all = Stream.concat(around.stream(), Stream.ofNullable(record)).toList();
        checkNames("set", config.set(),
                Stream.of(List.of(ENVELOPE, HEADER), all, List.of(SUMMARY)).flatMap(List::stream).toList());
        checkNames("after", config.after(), all);
        checkNames("group_by", config.groupBy(),
                Stream.concat(Stream.of(BlockOptions.MESSAGE), around.stream()).toList());
    }

    private void checkNames(String key, MappingEntries<?> written, List<String> known) {
        for (Spanned<String> name : written.keys()) {
            if (!known.contains(name.value()) && site.hasRoomForErrors()) {
                diagnostics.error(Code.INVALID_NAME, name.span(), "`" + key + "` has no block `" + name.value() + "`")
                        .help((known.isEmpty() ? "it takes levels" : "it takes " + Suggestions.list(known))
                                + "; levels come from the options `record` and `within`")
                        .suggest(name.value(), known);
            }
        }
    }

    private void addMessage(Spanned<String> name) {
        add(name, keysOf(name.value()), assignments(HEADER, config.set(), HEADER, true, variables()),
                assignments(SUMMARY, config.set(), SUMMARY, true, variables()));
    }

    private void addLevel(Spanned<String> name, boolean grouped) {
        String block = name.value();
        add(name, grouped ? keysOf(block) : List.of(), assignments(block, config.set(), block, grouped, variables()),
                assignments("after." + block, config.after(), block, grouped, variables()));
    }

    private void add(Spanned<String> name, List<KeyColumn> keys, List<Assignment> before, List<Assignment> after) {
        List<Assignment> all = Stream.concat(before.stream(), after.stream()).toList();
        boolean mayBeAbsent = !keys.isEmpty() && keys.stream()
                .map(key -> input.schema().column(key.position()).type())
                .allMatch(type -> type.nullable() || type.kind() == Kind.ANY);
        levels.add(new Building.Level(name.value(), keys, all));
        described.add(new OutputBlocks.Level(name, items(all), before.size(), mayBeAbsent));
    }

    private Set<BlockVariable> variables() {
        Set<BlockVariable> offered = EnumSet.of(BlockVariable.NUMBER, BlockVariable.SERIAL, BlockVariable.BLOCKS);
        if (output.format().name().equals("x12")) {
            offered.add(BlockVariable.HL_COUNT);
        } else if (output.format().name().equals("fixed_width")) {
            offered.add(BlockVariable.LINES);
        }
        return offered;
    }

    private List<KeyColumn> keysOf(String level) {
        Items<String> names = config.groupBy().values().get(level);
        return names == null ? List.of() : new KeyColumns(site, input).groupKeys(names, "group_by");
    }

    /** Compiles one block, and makes each of its paths a column of the output, named after the {@code label}. */
    private List<Assignment> assignments(String label, MappingEntries<MappingEntries<SourceText>> blocks, String block,
            boolean grouped, Set<BlockVariable> offered) {
        List<Assignment> compiled = new ArrayList<>();
        for (MappingEntries.Entry<SourceText> entry : blocks.values().getOrDefault(block, MappingEntries.none())
                .spanned()) {
            BlockExpression expression = site.context().cxl().inBlock(entry.value().value(), scope, grouped, offered,
                    diagnostics);
            compiled.add(new Assignment(new OutputBlocks.Item(entry.key(), expression.type(), expression.constant(),
                    expression.readsRows(), entry.value().span()), expression));
            columns.add(Column.of(label + "." + entry.key().value(), expression.type()));
            lineage.add(site.lineage(expression.reads().columns(), input).through(false));
        }
        return compiled;
    }

    private static List<OutputBlocks.Item> items(List<Assignment> assignments) {
        return assignments.stream().map(Assignment::item).toList();
    }

    private List<KeyColumn> fileKeys(List<Spanned<String>> pathColumns, List<KeyColumn> messageKeys) {
        List<String> known = messageKeys.stream().map(KeyColumn::name).toList();
        for (Spanned<String> column : pathColumns) {
            if (!known.contains(column.value()) && !input.open()) {
                diagnostics.error(Code.UNKNOWN_COLUMN, column.span(),
                        "`path` names `" + column.value() + "`, which is not a column of `group_by.message`")
                        .help("list it there, so that each message has one value of it")
                        .suggest(column.value(), known);
            }
        }
        return messageKeys.stream()
                .filter(key -> pathColumns.stream().anyMatch(column -> column.value().equals(key.name())))
                .toList();
    }

    private OutputBlocks.Messages messagesOfAFile(boolean oneForEachRow, List<KeyColumn> messageKeys,
            List<KeyColumn> fileKeys) {
        if (!oneForEachRow && fileKeys.containsAll(messageKeys)) {
            return OutputBlocks.Messages.ONE;
        }
        return output.split().filter(split -> split.maxRecords() == 1 && split.groupKey().isEmpty()).isPresent()
                ? OutputBlocks.Messages.ONE_BY_SPLIT
                : OutputBlocks.Messages.SEVERAL;
    }

    private void refuseLineCount(Building building) {
        building.assignments()
                .filter(assignment -> assignment.expression().variables().contains(BlockVariable.LINES))
                .forEach(assignment -> diagnostics
                        .error(Code.CONFLICT, assignment.item().span(), "`$file.lines` needs a file for each message")
                        .help("put `{column:NAME}` in `path` for each column of `group_by.message`"));
    }
}
