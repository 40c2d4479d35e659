package dev.clinker.service.draft;

import dev.clinker.draft.PipelineDrafter;
import dev.clinker.engine.flow.Control;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.preview.Trials;
import dev.clinker.service.web.Problem;
import dev.clinker.spill.DiskBudget;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

@Service
class Drafts {
    private final PipelineDrafter drafter;
    private final Trials trials;

    Drafts(PlanService plans, Trials trials) {
        this.drafter = new PipelineDrafter(plans.compiler());
        this.trials = trials;
    }

    /** @throws Problem if the file is defective or too much to read, or the server is too busy */
    String draft(String owner, Input file, @Nullable Charset encoding) throws IOException {
        return trials.run(owner, scratch -> draft(file, encoding, scratch));
    }

    private String draft(Input file, @Nullable Charset encoding, Path scratch) throws IOException {
        JobLimits limits = trials.limits();
        Runnable checkpoint = new Control(limits.time())::checkpoint;
        try (SpillSpace spill = new SpillSpace(scratch.resolve("spill"), new MemoryBudget(limits.memory()),
                new DiskBudget(limits.disk(), scratch, limits.minFreeDisk()), checkpoint)) {
            return drafter.draft(file, encoding,
                    new Resources(limits.recordSize(), limits.expandedSize(), spill, Warnings.NONE, checkpoint),
                    limits.files());
        } catch (BadFile refusal) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, String.valueOf(refusal.getMessage()));
        }
    }
}
