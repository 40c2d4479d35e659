package dev.clinker.cxl.check;

import dev.clinker.cxl.check.Context.BlockReads;
import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Namespace;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.Document;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code now}, and everything that starts with {@code $} except window calls. */
final class VariableResolver {
    private static final List<String> OF_PIPELINE = List.of("name", "start_time", "execution_id", "batch_id");
    private static final List<String> OF_SOURCE = List.of("name", "file", "path", "sheet", "row", "batch",
            "ingestion_timestamp");
    private static final Set<String> OF_RECORD = Set.of("name", "file", "path", "sheet", "row");
    private static final Set<String> RESERVED = Set.of("$source.count", "$pipeline.total_count", "$pipeline.ok_count",
            "$pipeline.dlq_count", "$pipeline.filtered_count", "$pipeline.distinct_count");

    private static final String PAST_AN_AGGREGATE = "an aggregate's rows are of no file or document: "
            + "emit the value as a column before the aggregate, and group by that";

    private final Context context;

    /** Filled at the first look-up, since most texts make none. */
    private final Map<String, ScopedVariable> bySpelling = new HashMap<>();

    VariableResolver(Context context) {
        this.context = context;
    }

    static boolean isBuiltInToPipeline(String name) {
        return OF_PIPELINE.contains(name) || RESERVED.contains("$pipeline." + name);
    }

    Term now(Expr.Now now) {
        return context.place() == Place.MODULE ? hiddenFromModule("now", now.span()) : startTime();
    }

    Term read(Expr.Variable variable) {
        if (context.place() == Place.MODULE) {
            return hiddenFromModule(variable.toString(), variable.span());
        }
        if (RESERVED.contains(variable.toString())) {
            return context.error(Code.NOT_SUPPORTED, variable.span(),
                    "`" + variable + "` is reserved: a count is not known while records are flowing",
                    "count records with an aggregate, or read the job's counts when it has ended");
        }
        return switch (variable.namespace()) {
            case VARS -> ofJob(variable);
            case CONFIG -> ofComposition(variable);
            case PIPELINE -> ofPipeline(variable);
            case SOURCE -> ofSource(variable);
            case RECORD -> scoped(variable);
            case DOC, WINDOW -> wholeSection(variable);
            case BLOCK, MESSAGE, FILE -> ofBlock(variable);
        };
    }

    Term documentField(Expr.Variable section, Expr.Member dot) {
        String field = dot.member().name();
        Collection<String> fields = context.scope.sections().get(section.member());
        if (fields == null) {
            return read(section);
        }
        if (!fields.contains(field)) {
            return undeclared(dot.span(), "the section `" + section + "` has no field `" + field + "`",
                    context.suggest(field, fields::stream, "declare it under the section's `fields`"));
        }
        context.storage.readsSection(section.member());
        return context.readFromRecord(section, () -> new Term.DocumentField(section.member(), field, Type.ANY));
    }

    /** The variable that an {@code emit} names; empty if it may not be written here, which is then reported. */
    Optional<ScopedVariable> writable(Expr.Variable variable) {
        boolean builtIn = variable.namespace() == Namespace.PIPELINE && isBuiltInToPipeline(variable.member());
        if (builtIn || variable.namespace() == Namespace.SOURCE) {
            if (context.scope.openVariables()) {
                return Optional.empty();
            }
            context.error(Code.UNKNOWN_VARIABLE, variable.span(), "cannot emit to `" + variable + "`",
                    "only a `$record` or `$pipeline` variable from this transform's `declares` can be written");
            return Optional.empty();
        }
        ScopedVariable declared = find(variable);
        if (declared == null) {
            unknownScoped(variable);
        } else if (!isOwn(declared)) {
            context.error(Code.UNKNOWN_VARIABLE, variable.span(),
                    "only `" + declared.owner() + "`, which declares `" + variable + "`, may emit to it", null);
        }
        return Optional.ofNullable(declared).filter(this::isOwn);
    }

    boolean isOwn(ScopedVariable variable) {
        return variable.owner().equals(context.scope.node());
    }

    private Term ofJob(Expr.Variable variable) {
        Map<String, Type> vars = context.scope.vars();
        Type type = vars.get(variable.member());
        if (type != null) {
            context.reachVars(Set.of(variable.member()), Columns.NONE);
            return context.storage.jobValue(FrameLayout.Fact.VARIABLE, variable.member(), type);
        }
        return unknown(variable, vars.keySet(), context.scope.config() == null
                ? "declare it under `pipeline.vars`"
                : "a composition does not see its caller's variables: pass the value as a parameter");
    }

    private Term ofComposition(Expr.Variable variable) {
        Map<String, Scope.Constant> config = context.scope.config();
        if (config == null) {
            return unknown(variable, List.of(), "`$config` exists only in the body of a composition");
        }
        Scope.Constant parameter = config.get(variable.member());
        if (parameter == null) {
            return unknown(variable, config.keySet(), "declare it under `_compose.config_schema`");
        }
        Type type = parameter.type();
        return new Term.Constant(parameter.value(), parameter.value() instanceof NullValue ? type.orNull() : type);
    }

    private Term ofPipeline(Expr.Variable variable) {
        return switch (variable.member()) {
            case "name" -> context.storage.jobValue(FrameLayout.Fact.PIPELINE_NAME, "", Type.STRING);
            case "start_time" -> startTime();
            case "execution_id", "batch_id" -> jobId();
            default -> scoped(variable);
        };
    }

    private Term ofSource(Expr.Variable variable) {
        if (!OF_SOURCE.contains(variable.member())) {
            return unknown(variable, OF_SOURCE, "`$source` has " + Suggestions.list(OF_SOURCE));
        }
        if (context.scope.sourceless() && OF_RECORD.contains(variable.member())) {
            context.diagnostics.warning(Code.NO_EFFECT, variable.span(),
                    "`" + variable + "` is null in the rows that an aggregate has made").help(PAST_AN_AGGREGATE);
        }
        boolean nullable = context.scope.sourceless() || context.place() == Place.HEADER;
        return context.readFromRecord(variable, () -> switch (variable.member()) {
            case "name" -> new Term.Source(Term.Source.Fact.NAME, new Type(Kind.STRING, nullable));
            case "file", "path" -> new Term.Source(Term.Source.Fact.FILE, new Type(Kind.STRING, nullable));
            case "sheet" -> new Term.DocumentField(Document.SHEET, Document.SHEET, new Type(Kind.STRING, true));
            case "row" -> {
                context.storage.readsSourceRow();
                yield new Term.Source(Term.Source.Fact.ROW, new Type(Kind.INT, nullable));
            }
            case "batch" -> jobId();
            default -> startTime();
        });
    }

    private Term ofBlock(Expr.Variable variable) {
        BlockReads block = context.block;
        if (block == null || block.offered.isEmpty() || context.place() == Place.ARGUMENT) {
            return context.error(Code.UNKNOWN_VARIABLE, variable.span(), "`" + variable + "` has no value here",
                    "`" + variable.namespace() + "` is for an output's `set` and `after`, outside `envelope` and the "
                            + "arguments of aggregate functions");
        }
        for (BlockVariable offered : block.offered) {
            if (offered.toString().equals(variable.toString())) {
                block.variables.add(offered);
                return new Term.CallResult(offered.call(), Type.INT, variable.span());
            }
        }
        List<String> known = block.offered.stream().map(BlockVariable::toString).toList();
        return context.error(Code.UNKNOWN_VARIABLE, variable.span(), "unknown variable `" + variable + "`",
                context.suggest(variable.toString(), known::stream, "this output has " + Suggestions.list(known)));
    }

    private Term scoped(Expr.Variable variable) {
        ScopedVariable declared = find(variable);
        if (declared == null) {
            return unknownScoped(variable);
        }
        context.storage.readsVariable(declared);
        if (declared.lifetime() == ScopedVariable.Lifetime.RECORD) {
            return context.readFromRecord(variable, () -> ofRecord(declared, variable.span()));
        }
        if (isOwn(declared)) {
            context.uses().changingVariable = variable.toString();
            // It holds whatever a later statement wrote for an earlier record.
            context.uses().fromVars = true;
        }
        context.reachVars(context.scope.varsBehind().apply(declared.column().name()), Columns.NONE);
        return new Term.PipelineVariable(context.storage.cellOf(declared), declared.type());
    }

    private Term ofRecord(ScopedVariable variable, Span span) {
        TracedTerm written = context.names.written(variable.name());
        if (written != null) {
            return context.read(variable.toString(), written, span);
        }
        int position = context.columns.findHidden(variable.column().name());
        if (context.place() == Place.HEADER) {
            return context.error(Code.UNKNOWN_VARIABLE, span, "a header cannot read `" + variable + "`", null);
        }
        context.reachVars(context.scope.varsBehind().apply(variable.column().name()), position);
        return position == Columns.NONE
                ? new Term.Constant(variable.initial(), variable.type())
                : new Term.Input(position, variable.type());
    }

    private Term wholeSection(Expr.Variable section) {
        Set<String> sections = context.scope.sections().keySet();
        if (sections.contains(section.member())) {
            return context.error(Code.UNKNOWN_VARIABLE, section.span(), "`" + section + "` is a whole section",
                    "name one of its fields, as in `" + section + ".FIELD`");
        }
        return undeclared(section.span(), "nothing upstream provides the section `" + section + "`",
                context.suggest(section.member(), sections::stream, context.scope.sourceless()
                        ? PAST_AN_AGGREGATE
                        : "declare it under a source's `envelope.sections`"));
    }

    private @Nullable ScopedVariable find(Expr.Variable variable) {
        if (bySpelling.isEmpty()) {
            context.scope.variables().forEach(declared -> bySpelling.putIfAbsent(declared.toString(), declared));
        }
        return bySpelling.get(variable.toString());
    }

    private Stream<ScopedVariable> declaredIn(Namespace namespace) {
        boolean ofRecord = namespace == Namespace.RECORD;
        return context.scope.variables().stream()
                .filter(declared -> (declared.lifetime() == ScopedVariable.Lifetime.RECORD) == ofRecord);
    }

    private Term unknownScoped(Expr.Variable variable) {
        if (context.scope.openVariables()) {
            return Term.Constant.ERROR;
        }
        Supplier<Stream<String>> known = () -> Stream.concat(declaredIn(variable.namespace()).map(ScopedVariable::name),
                variable.namespace() == Namespace.PIPELINE ? OF_PIPELINE.stream() : Stream.empty());
        return undeclared(variable.span(), "unknown variable `" + variable + "`", context.suggest(variable.member(),
                known, "this transform, or one upstream of it, must list it under `declares`"));
    }

    /** For what a node upstream would have declared. */
    private Term undeclared(Span span, String message, @Nullable String help) {
        return context.scope.open() ? Term.Constant.ERROR : context.error(Code.UNKNOWN_VARIABLE, span, message, help);
    }

    private Term unknown(Expr.Variable variable, Collection<String> known, String help) {
        if (context.scope.openVariables()) {
            return Term.Constant.ERROR;
        }
        return context.error(Code.UNKNOWN_VARIABLE, variable.span(), "unknown variable `" + variable + "`",
                context.suggest(variable.member(), known::stream, help));
    }

    private Term hiddenFromModule(String name, Span span) {
        return context.error(Code.UNKNOWN_VARIABLE, span, "a module cannot read `" + name + "`",
                "pass it as an argument");
    }

    private Term startTime() {
        return context.storage.jobValue(FrameLayout.Fact.START_TIME, "", Type.DATE_TIME);
    }

    private Term jobId() {
        return context.storage.jobValue(FrameLayout.Fact.JOB_ID, "", Type.STRING);
    }
}
