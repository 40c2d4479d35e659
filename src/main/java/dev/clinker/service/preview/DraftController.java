package dev.clinker.service.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.text.Encodings;
import dev.clinker.service.security.Caller;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.upload.SubmissionReader;
import dev.clinker.service.web.ApiDescription;
import dev.clinker.service.web.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Plans")
class DraftController {
    private static final String PART = "file";
    private static final MediaType YAML = new MediaType(MediaType.APPLICATION_YAML, UTF_8);

    private final SubmissionReader submissions;
    private final Drafts drafts;

    DraftController(SubmissionReader submissions, Drafts drafts) {
        this.submissions = submissions;
        this.drafts = drafts;
    }

    @PostMapping("/plans/draft")
    @Operation(summary = "Draft a pipeline from a sample file", description = "Nothing is stored.")
    @RequestBody(ref = ApiDescription.SAMPLE)
    @ApiResponse(responseCode = "200", description = "A pipeline that runs on the sample, to edit.", content = {
            @Content(mediaType = "application/yaml", schema = @Schema(type = "string"))})
    @ApiResponse(responseCode = "422", description = "The file is defective; `detail` names the cause.")
    @ApiResponse(responseCode = "503", description = "Too many previews and drafts are waiting; ask again.")
    ResponseEntity<byte[]> draftPlan(Caller caller,
            @Parameter(description = "The charset, if it is not UTF-8.") @RequestParam @Nullable String encoding,
            HttpServletRequest request) throws IOException {
        Charset charset = encoding == null ? null : charsetNamed(encoding);
        try (Submission submission = submissions.readFiles(caller, request)) {
            List<Part> parts = submission.parts().all();
            if (parts.size() != 1 || !parts.getFirst().name().equals(PART)) {
                throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                        "send one sample and nothing else, in a part named `file`, as in `-F file=@orders.csv`");
            }
            String yaml = drafts.draft(caller.owner(), submission.parts().input(parts.getFirst()), charset);
            return ResponseEntity.ok().contentType(YAML).body(yaml.getBytes(UTF_8));
        }
    }

    private static Charset charsetNamed(String name) {
        return Encodings.named(name).orElseThrow(() -> new Problem(HttpStatus.BAD_REQUEST,
                "`encoding` cannot be `" + name + "`; name a charset, such as `windows-1252` or `Shift_JIS`"));
    }
}
