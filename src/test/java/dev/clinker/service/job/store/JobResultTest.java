package dev.clinker.service.job.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobWarning;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobResultTest {
    @Test
    void aJobsRowIsBoundedWhateverItsMessagesQuote() {
        String quoting = "start " + "x".repeat(100_000) + " end";
        JobResult result = new JobResult(0, 0, new JobReport.Records(0, 0, 0), List.of(), List.of(),
                Collections.nCopies(1000, new JobWarning(quoting, null, null)), JobError.of("bad_file", quoting), 0, 0,
                null);

        String stored = JobColumns.json(result);

        assertThat(stored).hasSizeLessThan(220_000);
        assertThat(result.error().message()).startsWith("start ").endsWith(" end");
        assertThat(result.warnings().getLast().message()).isEqualTo("950 more warnings are left out");
        assertThat(JobColumns.JSON.readValue(stored, JobResult.class)).isEqualTo(result);
    }
}
