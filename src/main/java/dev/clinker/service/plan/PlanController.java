package dev.clinker.service.plan;

import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.plan.explain.PlanDiagram;
import dev.clinker.plan.explain.PlanText;
import dev.clinker.service.reference.References;
import dev.clinker.service.security.Caller;
import dev.clinker.service.storage.AnswerSpools;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.upload.SubmissionReader;
import dev.clinker.service.web.ApiDescription;
import dev.clinker.service.web.QueryParameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/plans")
@Tag(name = "Plans")
class PlanController {
    private static final MediaType TEXT = new MediaType(MediaType.TEXT_PLAIN, StandardCharsets.UTF_8);

    private final PlanService plans;
    private final SubmissionReader submissions;
    private final References references;
    private final AnswerSpools spools;
    private final JsonMapper json;

    private enum Format {
        JSON,
        TEXT,
        DOT,
        MERMAID
    }

    PlanController(PlanService plans, SubmissionReader submissions, References references, AnswerSpools spools,
            JsonMapper json) {
        this.plans = plans;
        this.submissions = submissions;
        this.references = references;
        this.spools = spools;
        this.json = json;
    }

    @PostMapping("/explain")
    @Operation(summary = "Check a pipeline and show its plan", description = "Sources need no upload.")
    @RequestBody(ref = ApiDescription.PIPELINE)
    @ApiResponse(responseCode = "200", description = "The plan.", content = {
            @Content(mediaType = "application/json", schema = @Schema(implementation = PlanView.class)),
            @Content(mediaType = "text/plain", schema = @Schema(type = "string"))})
    @ApiResponse(responseCode = "422", description = "The pipeline is refused; `diagnostics` has every mistake.")
    void explainPlan(Caller caller,
            @Schema(allowableValues = {"json", "text", "dot", "mermaid"}) @RequestParam @Nullable String format,
            HttpServletRequest request, HttpServletResponse response) throws IOException {
        Format chosen = formatOf(format, request);
        try (Submission submission = submissions.readFormOrPipeline(caller, request);
                AnswerSpools.Spool answer = spools.open()) {
            plans.explain(references.resolve(submission).parts(), plan -> write(plan, chosen, answer));
            response.setContentType((chosen == Format.JSON ? MediaType.APPLICATION_JSON : TEXT).toString());
            answer.sendTo(response);
        }
    }

    @GetMapping("/schema.json")
    @Operation(summary = "The JSON Schema of a pipeline, for editors")
    @ApiResponse(responseCode = "200", description = "The schema.")
    ResponseEntity<Object> getPipelineSchema() {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(PipelineCompiler.jsonSchema());
    }

    private static Format formatOf(@Nullable String format, HttpServletRequest request) {
        if (format != null) {
            return QueryParameters.choose("format", format, Format.class);
        }
        return RefusalFormat.askedBy(request) == RefusalFormat.TEXT ? Format.TEXT : Format.JSON;
    }

    private AnswerSpools.Spool write(Explanation plan, Format format, AnswerSpools.Spool answer) throws IOException {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(answer.write(), StandardCharsets.UTF_8))) {
            switch (format) {
                case JSON -> json.writeValue(out, PlanView.of(plan));
                case TEXT -> PlanText.write(plan, line -> Uncheck.run(() -> out.write(line)));
                case DOT -> out.write(PlanDiagram.dot(plan));
                case MERMAID -> out.write(PlanDiagram.mermaid(plan));
            }
        }
        return answer;
    }
}
