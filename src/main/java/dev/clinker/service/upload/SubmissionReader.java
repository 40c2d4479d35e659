package dev.clinker.service.upload;

import dev.clinker.service.security.Caller;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.Workspace;
import dev.clinker.service.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BoundedInputStream;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/**
 * Reads a request's body. It streams the parts itself, because the servlet API reads a part that has no file name into
 * memory, and knows one size limit for all parts.
 */
@Component
public class SubmissionReader {
    private final Limits limits;
    private final Workspace workspace;
    private final IncomingUploads incoming;

    SubmissionReader(Limits limits, Workspace workspace) {
        this.limits = limits;
        this.workspace = workspace;
        this.incoming = new IncomingUploads(limits);
    }

    public Submission readForm(Caller caller, HttpServletRequest request) throws IOException {
        if (!isForm(request)) {
            throw new Problem(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "send `multipart/form-data`, as in"
                    + " `curl -F pipeline=@pipeline.yaml -F files=@orders.csv`");
        }
        return readFormOrPipeline(caller, request);
    }

    /** Any body but a form is the pipeline itself, whatever its content type says. */
    public Submission readFormOrPipeline(Caller caller, HttpServletRequest request) throws IOException {
        return read(caller, request, Spooler::finish);
    }

    /** A form that need hold no pipeline. */
    public Submission readFiles(Caller caller, HttpServletRequest request) throws IOException {
        if (!isForm(request)) {
            throw new Problem(HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "send `multipart/form-data`, as in `curl -F file=@orders.csv`");
        }
        return read(caller, request, Spooler::parts);
    }

    /** A form that need hold nothing, or no body at all. */
    public Submission readChanges(Caller caller, HttpServletRequest request) throws IOException {
        if (isForm(request)) {
            return read(caller, request, Spooler::parts);
        }
        if (request.getContentLengthLong() > 0 || request.getInputStream().read() >= 0) {
            throw new Problem(HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "send no body, or `multipart/form-data`, as in `curl -F orders=@mended.csv`");
        }
        return new Submission(workspace.borrow(), incoming.open(caller.owner()), List.of());
    }

    /** Reads up to {@code most} bytes of a plain body, as one part. */
    public Submission readPiece(String owner, InputStream body, long most) throws IOException {
        InputStream piece = BoundedInputStream.builder().setInputStream(body).setMaxCount(most).get();
        return spool(owner, spooler -> {
            spooler.add(Part.FILES, "piece", piece);
            return spooler.parts();
        });
    }

    private Submission read(Caller caller, HttpServletRequest request, Function<Spooler, List<Part>> parts)
            throws IOException {
        return spool(caller.owner(), spooler -> {
            if (isForm(request)) {
                spoolForm(request, spooler);
            } else {
                spooler.add(Part.PIPELINE, null, request.getInputStream());
            }
            return parts.apply(spooler);
        });
    }

    private Submission spool(String owner, IOFunction<Spooler, List<Part>> parts) throws IOException {
        Workspace.Directory directory = workspace.borrow();
        IncomingUploads.Tally tally = incoming.open(owner);
        try {
            return new Submission(directory, tally,
                    parts.apply(new Spooler(limits, workspace, directory.path(), tally)));
        } catch (IOException | RuntimeException failure) {
            tally.release();
            directory.close();
            throw failure;
        }
    }

    private static boolean isForm(HttpServletRequest request) {
        return StringUtils.startsWithIgnoreCase(request.getContentType(), MediaType.MULTIPART_FORM_DATA_VALUE);
    }

    private void spoolForm(HttpServletRequest request, Spooler spooler) throws IOException {
        if (request.getContentLengthLong() > largestForm()) {
            throw Spooler.uploadTooLarge(limits);
        }
        Spooler.requireFreeDisk(limits, workspace, Math.max(0, request.getContentLengthLong()));
        InputStream bounded = BoundedInputStream.builder()
                .setInputStream(request.getInputStream())
                .setMaxCount(largestForm())
                .setOnMaxCount((most, count) -> {
                    throw Spooler.uploadTooLarge(limits);
                })
                .get();
        MultipartBody body = new MultipartBody(request.getContentType(), bounded);
        for (MultipartBody.Header part = body.nextPart(); part != null; part = body.nextPart()) {
            // Swagger UI sends a pipeline that was not chosen as empty text, where a browser sends no file name.
            boolean asText = part.name().equals(Part.PIPELINE) && part.fileName() == null;
            spooler.add(part.name(), asText ? "" : part.fileName(), body);
        }
        // A call that waits can see a hang-up only once nothing is left to read.
        bounded.transferTo(OutputStream.nullOutputStream());
    }

    /** All that the limits allow, with room for each part's headers and boundary. */
    private long largestForm() {
        long framing = (limits.files() + 2L) * 2 * MultipartBody.MAX_HEADER_BYTES;
        return limits.uploadSize().toBytes() + 2 * limits.pipelineSize().toBytes() + framing;
    }
}
