package dev.clinker.service.job.web;

import dev.clinker.service.job.store.JobRepository.JobQuery.Position;
import dev.clinker.service.web.Problem;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** A stretch of the list of jobs. It holds one job at a time, while it is being sent. */
record JobPage(
        @ArraySchema(schema = @Schema(implementation = JobView.class)) Stream<JobView> jobs,
        @Schema(description = "The `cursor` of the next page, if any.", nullable = true) @Nullable String next) {

    static final int FILES_SHOWN = 100;

    private static final Pattern CURSOR = Pattern.compile("(\\d{1,17})_([0-9a-f-]{36})");

    static String cursor(Position last) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, last.createdAt()) + "_" + last.id();
    }

    static Position position(String cursor) {
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches()) {
            throw new Problem(HttpStatus.BAD_REQUEST, "`cursor` is not one of ours; pass the last page's `next`");
        }
        return new Position(Instant.EPOCH.plus(Long.parseLong(parts.group(1)), ChronoUnit.MICROS), parts.group(2));
    }
}
