package dev.clinker.service.job.web;

import dev.clinker.engine.job.CheckResult;
import dev.clinker.service.job.JobService;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.plan.RefusalFormat;
import dev.clinker.service.web.Problem;
import dev.clinker.service.web.QueryParameters;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** What a call that waits has asked for, and its verdict on the job. */
record Waiting(Duration longest, boolean allowsRejects, boolean wantsText) {
    private static final Pattern DURATION = Pattern.compile("\\d{1,9}(ms|s|m|h)");
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private enum Rejects {
        ALLOW
    }

    /**
     * Empty if the call does not wait.
     *
     * @param forOutput whether it asks for an output, which implies waiting
     */
    static Optional<Waiting> parse(@Nullable String wait, @Nullable String rejects, @Nullable String format,
            boolean forOutput) {
        boolean wantsText = format != null
                && QueryParameters.choose("format", format, RefusalFormat.class) == RefusalFormat.TEXT;
        boolean allowsRejects = rejects != null
                && QueryParameters.choose("rejects", rejects, Rejects.class) == Rejects.ALLOW;
        String asked = Objects.requireNonNullElse(wait, Boolean.toString(forOutput));
        if (!asked.equals("false")) {
            return Optional.of(new Waiting(duration(asked), allowsRejects, wantsText));
        }
        if (forOutput) {
            throw new Problem(HttpStatus.BAD_REQUEST, "`output` waits for the job; leave out `wait=false`");
        }
        return Optional.empty();
    }

    /** Throws unless the job is one that a script may go on from. */
    void requireClean(JobView job) {
        String location = JobView.location(job.id());
        if (!job.status().hasEnded()) {
            String detail = "the job is still %s; wait on with `GET %s?wait=45s`"
                    .formatted(job.status().id(), location);
            throw verdict(HttpStatus.SERVICE_UNAVAILABLE, detail, job).retryAfter(RETRY_DELAY);
        }
        if (job.status() != JobStatus.SUCCEEDED) {
            throw failure(job.error() != null
                    ? "the job failed: " + job.error().message()
                    : "the job was cancelled; run it again with `POST %s/retry`".formatted(location), job);
        }
        long rejected = job.records().rejected();
        if (rejected > 0 && !allowsRejects) {
            String detail = "the job rejected %d %s; see `GET %s/rejects`, or add `rejects=allow` to take the rest"
                    .formatted(rejected, rejected == 1 ? "record" : "records", location);
            throw failure(detail, job);
        }
    }

    /** A line for each rule that has been judged. */
    static String asText(List<CheckResult> checks) {
        return checks.stream().map(CheckResult::asLine).collect(Collectors.joining());
    }

    private Problem failure(String detail, JobView job) {
        Problem problem = verdict(HttpStatus.UNPROCESSABLE_CONTENT, detail, job);
        if (!wantsText) {
            return problem;
        }
        boolean toldByRules = job.checks().stream().anyMatch(CheckResult::failsJob);
        return problem.asText(asText(job.checks()) + (toldByRules ? "" : detail.replaceAll("\\p{Cc}", " ") + "\n"));
    }

    private static Problem verdict(HttpStatus status, String detail, JobView job) {
        return new Problem(status, detail).with("job", job).header(HttpHeaders.LOCATION, JobView.location(job.id()));
    }

    private static Duration duration(String wait) {
        if (wait.equals("true")) {
            return JobService.FOREVER;
        }
        if (!DURATION.matcher(wait).matches()) {
            throw new Problem(HttpStatus.BAD_REQUEST,
                    "`wait` cannot be `%s`; it takes `true`, `false` or a time such as `45s` or `10m`".formatted(wait));
        }
        return ObjectUtils.min(DurationStyle.SIMPLE.parse(wait), JobService.FOREVER);
    }
}
