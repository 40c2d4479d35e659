package dev.clinker.cxl;

import dev.clinker.cxl.check.BlockVariable;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.Checker;
import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compiles the CXL of one pipeline, whose texts share its modules and its bounds on work. Belongs to one thread.
 *
 * <p>Every method reports all the mistakes that it finds and still gives a result, whose types are {@code ERROR} where
 * they could not be worked out.
 */
public final class CxlCompiler {
    private final Checker checker;
    private final Generator generator = new Generator();

    /**
     * @param uploads the uploaded texts by file name, among which {@code use} finds modules
     * @param rulesPath {@code pipeline.rules_path}, or empty
     * @param nestingLimit how deep an expression may be; more than 200 counts as 200
     */
    public CxlCompiler(Map<String, ? extends SourceText> uploads, String rulesPath, int nestingLimit) {
        this.checker = new Checker(uploads, rulesPath, nestingLimit);
    }

    /** The names of the uploads that were taken as modules so far. */
    public Set<String> moduleFiles() {
        return checker.moduleFiles();
    }

    /** The program of a transform. */
    public Program program(SourceText text, Scope scope, Diagnostics diagnostics) {
        return new Program(checker.transform(text, scope, false, diagnostics), generator);
    }

    /** The program of a transform that has an {@code analytic_window}, and so may call {@code $window}. */
    public Program windowProgram(SourceText text, Scope scope, Diagnostics diagnostics) {
        return new Program(checker.transform(text, scope, true, diagnostics), generator);
    }

    /** An expression of any type over one record. */
    public Expression expression(SourceText text, Scope scope, Diagnostics diagnostics) {
        return compile(checker.expression(text, scope, Kind.ANY, "a value", diagnostics));
    }

    /** An expression over one record that gives a bool or null. */
    public Expression condition(SourceText text, Scope scope, Diagnostics diagnostics) {
        return compile(checker.expression(text, scope, Kind.BOOL, "a condition", diagnostics));
    }

    /**
     * A new value for a column that keeps its type, as in a reshape. It gives null or a value of the column's kind, to
     * which an int is converted if that is float or decimal.
     */
    public Expression assignment(SourceText text, Scope scope, Column column, Diagnostics diagnostics) {
        String role = "a value for `" + column.name() + "`";
        return compile(checker.expression(text, scope, column.type().kind(), role, diagnostics));
    }

    /** A field of an envelope's header. It reads no column, so any row will do for its origin, or {@code Row.of()}. */
    public Expression header(SourceText text, Scope scope, Diagnostics diagnostics) {
        return compile(checker.header(text, scope, diagnostics));
    }

    /**
     * The program of an aggregate, whose output is the keys and then the emitted columns.
     *
     * @param keys the {@code group_by} columns. The caller reports one that is unknown, repeated or a container.
     */
    public Aggregation aggregate(SourceText text, Scope scope, List<String> keys, Diagnostics diagnostics) {
        return new Aggregation(checker.aggregate(text, scope, keys, diagnostics), scope, generator);
    }

    /**
     * Conditions over a group, as a cull has. The output is a bool or null for each text, and nothing else.
     *
     * @param keys as for {@link #aggregate}
     */
    public Aggregation groupConditions(List<? extends SourceText> texts, Scope scope, List<String> keys,
            Diagnostics diagnostics) {
        return new Aggregation(checker.overGroups(texts, scope, keys, true, diagnostics), scope, generator);
    }

    /** Expressions over a group without keys, as an envelope's footer has. The output is a value for each text. */
    public Aggregation groupValues(List<? extends SourceText> texts, Scope scope, Diagnostics diagnostics) {
        return new Aggregation(checker.overGroups(texts, scope, List.of(), false, diagnostics), scope, generator);
    }

    /**
     * An expression of an output's {@code set}.
     *
     * @param grouped whether its block may have several rows, and so aggregate calls
     */
    public BlockExpression inBlock(SourceText text, Scope scope, boolean grouped, Set<BlockVariable> offered,
            Diagnostics diagnostics) {
        return new BlockExpression(checker.inBlock(text, scope, grouped, offered, diagnostics), generator);
    }

    /**
     * The {@code where} of a combine. It is an error unless its terms link all inputs.
     *
     * @param scope whose input is set aside for {@code inputs}
     * @param singleRows the inputs that need no link
     */
    public JoinCondition where(SourceText text, Scope scope, JoinInputs inputs, List<Integer> singleRows,
            Diagnostics diagnostics) {
        int errors = diagnostics.errorCount();
        JoinCondition where = JoinCondition.of(checker.where(text, scope, inputs, diagnostics), inputs, singleRows,
                generator);
        // A term that is wrong may have been meant as the link.
        if (diagnostics.errorCount() == errors && !scope.open()) {
            where.checkLinks(inputs, text.span(), diagnostics);
        }
        return where;
    }

    /**
     * The program of a combine. It runs on a joined row.
     *
     * @param scope whose input is set aside for {@code inputs}
     * @param keepsDriver whether its output starts with the driver's columns, or is the emitted columns alone
     */
    public Program combineProgram(SourceText text, Scope scope, JoinInputs inputs, boolean keepsDriver,
            Diagnostics diagnostics) {
        return new Program(checker.combine(text, scope, inputs, keepsDriver, diagnostics), generator);
    }

    /**
     * The condition of a check's rule, as the parts that its top-level {@code and}s join.
     *
     * @param scope whose input is set aside for {@code inputs}
     */
    public List<Clause> rule(SourceText text, Scope scope, JoinInputs inputs, Diagnostics diagnostics) {
        return checker.rule(text, scope, inputs, diagnostics).stream()
                .map(checked -> new Clause(checked, scope, generator))
                .toList();
    }

    private Expression compile(CheckedScript.Formula formula) {
        return new Expression(formula, 0, generator);
    }
}
