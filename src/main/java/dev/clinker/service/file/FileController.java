package dev.clinker.service.file;

import dev.clinker.service.job.run.Housekeeper;
import dev.clinker.service.job.store.StoredFiles;
import dev.clinker.service.job.store.StoredFiles.StoredFile;
import dev.clinker.service.security.Caller;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.web.ApiDescription;
import dev.clinker.service.web.Problem;
import dev.clinker.service.web.QueryParameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/files")
@Tag(name = "Files")
class FileController {
    private static final String ID_DOC = "`sha256:` and the 64 digits that `sha256sum` prints.";
    private static final String RANGE_DOC = "`bytes A-B/TOTAL`, for a piece that starts at the `Upload-Offset`.";
    private static final String OFFSET_DOC = "How many bytes have arrived.";

    private final StoredFiles files;
    private final FileUploads uploads;
    private final Housekeeper housekeeper;
    private final Duration retention;

    @Schema(name = "File")
    record FileView(
            @Schema(description = "As an entry of `inputs` names it.") String file,
            String sha256,
            @Schema(nullable = true, description = "Null while no request has said it.") @Nullable Long bytes,
            @Schema(description = OFFSET_DOC) long offset,
            boolean whole,
            Instant expiresAt) {}

    record FilePage(List<FileView> files,
            @Schema(description = "The `cursor` of the next page, if any.", nullable = true) @Nullable String next) {}

    FileController(StoredFiles files, FileUploads uploads, Housekeeper housekeeper, Limits limits) {
        this.files = files;
        this.uploads = uploads;
        this.housekeeper = housekeeper;
        this.retention = limits.retention();
    }

    @PutMapping("/{id}")
    @Operation(summary = "Store a file, or a further piece of one", description = "What arrives of an upload that is"
            + " cut is kept.")
    @RequestBody(ref = ApiDescription.BYTES)
    @ApiResponse(responseCode = "200", description = "You have it already.")
    @ApiResponse(responseCode = "201", description = "It is whole, and has that digest.")
    @ApiResponse(responseCode = "202", description = "The piece is stored, and more must follow.")
    @ApiResponse(responseCode = "409", description = "The piece does not start at the offset.", headers = {
            @Header(name = FileUploads.OFFSET, description = OFFSET_DOC, schema = @Schema(type = "integer"))})
    @ApiResponse(responseCode = "413", description = "The file is past a limit.")
    @ApiResponse(responseCode = "422", description = "The bytes have another digest, and are dropped.")
    @ApiResponse(responseCode = "507", description = "The server's disk is full, or your share of it.")
    ResponseEntity<FileView> putFile(Caller caller, @Parameter(description = ID_DOC) @PathVariable String id,
            @Parameter(description = RANGE_DOC) @RequestHeader(HttpHeaders.CONTENT_RANGE) @Nullable String range,
            HttpServletRequest request) throws IOException {
        String sha256 = digestOf(id);
        ContentRange extent = ContentRange.of(range, request.getContentLengthLong());
        Optional<StoredFile> known = files.use(caller.owner(), sha256);
        if (known.isPresent()) {
            // A client that has not asked first is sending, and may not listen until it has done.
            if (request.getHeader(HttpHeaders.EXPECT) == null) {
                IOUtils.skip(request.getInputStream(), known.get().received());
            }
            return answer(HttpStatus.OK, known.get()).body(view(known.get()));
        }
        StoredFile file = uploads.receive(caller.owner(), sha256, extent, request.getInputStream());
        return answer(file.whole() ? HttpStatus.CREATED : HttpStatus.ACCEPTED, file).body(view(file));
    }

    @RequestMapping(path = "/{id}", method = RequestMethod.HEAD)
    @Operation(summary = "Ask how much of a file has arrived")
    @ApiResponse(responseCode = "200", description = "It is whole.")
    @ApiResponse(responseCode = "202", description = "It is begun.", headers = {
            @Header(name = FileUploads.OFFSET, description = OFFSET_DOC, schema = @Schema(type = "integer"))})
    @ApiResponse(responseCode = "404", description = "You have none of it.")
    ResponseEntity<Void> headFile(Caller caller, @Parameter(description = ID_DOC) @PathVariable String id) {
        StoredFile file = files.find(caller.owner(), digestOf(id)).orElseThrow(() -> notFound(id));
        return answer(file.whole() ? HttpStatus.OK : HttpStatus.ACCEPTED, file).build();
    }

    @GetMapping
    @Operation(summary = "List your files, in the order of their digests")
    @ApiResponse(responseCode = "200", description = "A page of files.")
    FilePage listFiles(Caller caller,
            @Parameter(description = "From 1 to 1000.") @RequestParam(defaultValue = "50") int limit,
            @Parameter(description = "The last page's `next`.") @RequestParam @Nullable String cursor) {
        QueryParameters.checkPageSize(limit);
        String after = cursor == null || cursor.isEmpty() ? "" : digestOf(cursor);
        List<FileView> found = files.list(caller.owner(), after, limit + 1).stream().map(this::view).toList();
        return found.size() > limit
                ? new FilePage(found.subList(0, limit), found.get(limit - 1).file())
                : new FilePage(found, null);
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Remove a file", description = "A job that uses it keeps its bytes.")
    @ApiResponse(responseCode = "204", description = "The file is gone.")
    ResponseEntity<Void> deleteFile(Caller caller, @Parameter(description = ID_DOC) @PathVariable String id) {
        List<String> folders = files.foldersOf(caller.owner(), digestOf(id));
        if (folders.isEmpty()) {
            throw notFound(id);
        }
        folders.forEach(housekeeper::removeFile);
        return ResponseEntity.noContent().build();
    }

    private static ResponseEntity.BodyBuilder answer(HttpStatus status, StoredFile file) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .header(FileUploads.OFFSET, Long.toString(file.received()));
    }

    private FileView view(StoredFile file) {
        return new FileView(Sha256.PREFIX + file.sha256(), file.sha256(), file.bytes(), file.received(), file.whole(),
                file.usedAt().plus(retention).truncatedTo(ChronoUnit.MICROS));
    }

    private static String digestOf(String id) {
        return Sha256.parse(id).orElseThrow(() -> new Problem(HttpStatus.BAD_REQUEST, "a file is named by " + ID_DOC));
    }

    private static Problem notFound(String id) {
        return new Problem(HttpStatus.NOT_FOUND, "you have no file `%s`; `GET /files` lists yours".formatted(id));
    }
}
