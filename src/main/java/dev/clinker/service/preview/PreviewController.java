package dev.clinker.service.preview;

import dev.clinker.engine.preview.Preview;
import dev.clinker.service.reference.References;
import dev.clinker.service.security.Caller;
import dev.clinker.service.storage.AnswerSpools;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.upload.SubmissionReader;
import dev.clinker.service.web.ApiDescription;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Plans")
class PreviewController {
    private final SubmissionReader submissions;
    private final References references;
    private final Previews previews;
    private final AnswerSpools spools;

    PreviewController(SubmissionReader submissions, References references, Previews previews, AnswerSpools spools) {
        this.submissions = submissions;
        this.references = references;
        this.previews = previews;
        this.spools = spools;
    }

    @PostMapping("/plans/preview")
    @Operation(summary = "Show the first rows at every node", description = """
            A dry run that stores nothing. A record that fails is rejected, whatever `error_handling` says.""")
    @RequestBody(ref = ApiDescription.JOB_FORM)
    @ApiResponse(responseCode = "200", description = "The rows and the rejects.", content = {
            @Content(mediaType = "application/json", schema = @Schema(implementation = PreviewView.class))})
    @ApiResponse(responseCode = "422", description = "The pipeline or a part is refused, or a file cannot be read.")
    @ApiResponse(responseCode = "503", description = "Too many previews and drafts are waiting; ask again.")
    void previewPlan(Caller caller,
            @Parameter(description = "Records to read from each source.") @RequestParam(defaultValue = "20") int rows,
            HttpServletRequest request,
            HttpServletResponse response) throws IOException {
        Preview.Size size = previews.sizeFor(rows);
        try (AnswerSpools.Spool answer = spools.open()) {
            try (Submission submission = submissions.readForm(caller, request)) {
                previews.run(references.resolve(submission).parts(), size, answer::write);
            }
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            answer.sendTo(response);
        }
    }
}
