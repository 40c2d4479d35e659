package dev.clinker.engine.flow;

import dev.clinker.diagnostic.Span;
import dev.clinker.engine.job.JobError;
import dev.clinker.format.BadFile;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Ends a job for a reason that its user can act on. It may quote their data: never log it. */
public final class JobFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_VALUE = 1000;

    private final String code;
    private transient @Nullable String node;
    private transient @Nullable Span span;
    private transient @Nullable String file;
    private long row;
    private long line;
    private transient @Nullable String field;
    private transient @Nullable String value;
    private long originPlace;
    private transient @Nullable JobError reported;

    /** @param code one of {@link JobError}'s */
    public JobFailure(String code, String cause) {
        super(cause, null, false, false);
        this.code = code;
    }

    /** The failure that a task of a cluster has reported. */
    public static JobFailure of(JobError error) {
        JobFailure failure = new JobFailure(error.code(), error.message());
        failure.reported = error;
        return failure;
    }

    /** The data breaks a rule that a node sets for the whole job. */
    public static JobFailure ruleBroken(PlanNode node, String cause) {
        return new JobFailure(JobError.RULE_BROKEN, cause).in(node);
    }

    /** @param fault a {@link BadFile} or a {@link dev.clinker.record.LimitExceeded} */
    public static JobFailure in(PlanNode node, RuntimeException fault) {
        if (fault instanceof BadFile bad) {
            JobFailure failure = new JobFailure(JobError.BAD_FILE, bad.message()).in(node);
            failure.line = bad.line();
            return failure;
        }
        return new JobFailure(JobError.LIMIT_EXCEEDED, String.valueOf(fault.getMessage())).in(node);
    }

    public JobFailure in(PlanNode at) {
        node = at.name();
        span = at.span();
        return this;
    }

    public static JobFailure of(Reject reject) {
        RecordFailure cause = reject.failure();
        JobFailure failure = new JobFailure(cause.category().id(), cause.message())
                .in(reject.node())
                .at(reject.row().origin());
        failure.field = cause.field();
        Value offending = cause.value();
        if (offending != null && !(offending instanceof NullValue)) {
            failure.value = StringUtils.abbreviate(ValueText.of(offending), LONGEST_VALUE);
        }
        if (cause.span() != null) {
            failure.span = cause.span();
        }
        return failure;
    }

    /** Names the input record, if the row came from one. */
    public JobFailure at(Origin origin) {
        originPlace = origin.place();
        if (origin.file().exists()) {
            file = origin.file().name();
            row = origin.row();
            line = origin.line();
        }
        return this;
    }

    public JobFailure at(Span place) {
        span = place;
        return this;
    }

    public JobFailure inFile(String name) {
        file = name;
        return this;
    }

    /** The {@link Origin#place} of its record. */
    public long originPlace() {
        return originPlace;
    }

    public JobError toError() {
        return reported != null
                ? reported
                : new JobError(code, fullMessage(), node, file, known(row), known(line), field, value, span);
    }

    private String fullMessage() {
        List<String> place = new ArrayList<>();
        if (node != null) {
            place.add("node `" + node + "`");
        }
        if (file != null) {
            place.add("file `" + file + "`");
        }
        if (row > 0) {
            place.add("row " + row);
        }
        if (field != null && !String.valueOf(getMessage()).contains("column `" + field + "`")) {
            place.add("field `" + field + "`");
        }
        String message = (place.isEmpty() ? "" : String.join(", ", place) + ": ") + getMessage();
        if (span == null) {
            return message;
        }
        String text = span.file() == null ? "the pipeline" : "`" + span.file() + "`";
        return message + " (at " + span.line() + ":" + span.column() + " of " + text + ")";
    }

    private static @Nullable Long known(long number) {
        return number > 0 ? number : null;
    }
}
