package dev.clinker.service.preview;

import dev.clinker.engine.Engine;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.preview.Preview;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.plan.SpanView;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.settings.PreviewLimits;
import dev.clinker.service.upload.Parts;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOSupplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import tools.jackson.databind.json.JsonMapper;

@Service
class Previews {
    private final PlanService plans;
    private final Engine engine;
    private final Trials trials;
    private final JsonMapper json;
    private final PreviewLimits limits;

    Previews(PlanService plans, Engine engine, Trials trials, JsonMapper json, Limits limits) {
        this.plans = plans;
        this.engine = engine;
        this.trials = trials;
        this.json = json;
        this.limits = limits.preview();
    }

    /** @throws Problem unless a preview may have that many rows */
    Preview.Size sizeFor(int rows) {
        if (rows < 1 || rows > limits.rows()) {
            throw Problem.overLimit(HttpStatus.BAD_REQUEST, "`rows` must be from 1 to " + limits.rows(),
                    "preview.rows");
        }
        return new Preview.Size(rows, limits.size().toBytes());
    }

    /**
     * It compiles within its turn, so that those who wait hold no plan. The answer goes to a file, so that a client
     * that reads slowly holds neither memory nor a turn.
     */
    void run(Parts parts, Preview.Size size, IOSupplier<OutputStream> answer) throws IOException {
        trials.run(parts.owner(), scratch -> {
            Preview preview = engine.preview(plans.bindForPreview(parts), size, trials.limits(), scratch);
            JobError error = preview.report().error();
            if (error != null) {
                throw problemOf(error);
            }
            json.writeValue(answer.get(), PreviewView.of(preview, trials));
            return answer;
        });
    }

    private Problem problemOf(JobError error) {
        boolean ours = error.code().equals(JobError.INTERNAL_ERROR) || error.code().equals(JobError.STORAGE_FAILURE);
        Problem problem = new Problem(ours ? HttpStatus.INTERNAL_SERVER_ERROR : HttpStatus.UNPROCESSABLE_CONTENT,
                "the preview failed: " + trials.namingSettings(error.message()));
        if (error.node() != null) {
            problem.with("node", error.node());
        }
        if (error.span() != null) {
            problem.with("span", SpanView.of(error.span()));
        }
        return problem;
    }
}
