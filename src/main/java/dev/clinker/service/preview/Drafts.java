package dev.clinker.service.preview;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

@Service
class Drafts {
    private final PipelineCompiler compiler;
    private final Trials trials;

    Drafts(PlanService plans, Trials trials) {
        this.compiler = plans.compiler();
        this.trials = trials;
    }

    /** @throws Problem if the file is defective or too much to read, or the server is too busy */
    String draft(String owner, Input file, @Nullable Charset encoding) throws IOException {
        try {
            return trials.run(owner, scratch -> BoundedDraft.of(file, encoding, compiler, trials.limits(), scratch));
        } catch (BadFile refusal) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, String.valueOf(refusal.getMessage()));
        }
    }
}
