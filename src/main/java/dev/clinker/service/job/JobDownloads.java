package dev.clinker.service.job;

import dev.clinker.engine.job.OutputFile;
import dev.clinker.engine.reject.SpreadsheetCsv;
import dev.clinker.service.job.run.Attempt;
import dev.clinker.service.job.run.GrowingFile;
import dev.clinker.service.job.run.RunningAttempts;
import dev.clinker.service.job.store.DeclaredOutput;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobFiles;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.reference.PartOpener;
import dev.clinker.service.security.Caller;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import dev.clinker.service.web.ClientConnection;
import dev.clinker.service.web.Problem;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.channels.ByteArraySeekableByteChannel;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** What can be fetched of a job. */
@Service
public class JobDownloads {
    private static final Duration TAIL_INTERVAL = Duration.ofMillis(25);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);
    private static final String ZIP = "application/zip";

    private final JobService jobs;
    private final JobFiles files;
    private final RunningAttempts running;
    private final FileStore store;
    private final PartOpener opener;

    JobDownloads(JobService jobs, JobFiles files, RunningAttempts running, FileStore store, PartOpener opener) {
        this.jobs = jobs;
        this.files = files;
        this.running = running;
        this.store = store;
        this.opener = opener;
    }

    public DownloadBody pipeline(Job job) {
        Part part = files.pipeline(job.id()).orElseThrow(() -> JobService.notFound(job.id()));
        return download(job, part, "application/yaml");
    }

    /** The variables are never given back, and an object in a store is to be had from that store. */
    public DownloadBody input(Job job, int place) {
        Part part = files.input(job.id(), place)
                .filter(found -> !Parts.isText(found.name()) && !(found.location() instanceof Part.InStore))
                .orElseThrow(() -> new Problem(HttpStatus.NOT_FOUND,
                        "the job keeps no input %d; follow an `href` among its `inputs`".formatted(place)));
        return download(job, part, "application/octet-stream");
    }

    /** Waits for the job to end. */
    public DownloadBody wholeOutput(Caller caller, String id, String nameOrPath) throws InterruptedException {
        requirePossible(jobs.get(caller, id), nameOrPath);
        return output(jobs.await(caller, id, JobService.FOREVER), nameOrPath);
    }

    /** Waits only for the file to be begun, if that happens on this server. */
    public DownloadBody growingOutput(Caller caller, String id, String nameOrPath) throws InterruptedException {
        Job found = jobs.get(caller, id);
        requirePossible(found, nameOrPath);
        Predicate<OutputFile> wanted = matcher(found, nameOrPath);
        boolean oneFile = !found.isSplit(nameOrPath);
        Job job = jobs.await(caller, id, JobService.FOREVER,
                () -> oneFile && running.at(id).flatMap(attempt -> attempt.find(wanted)).isPresent());
        Optional<Attempt> attempt = running.of(job).filter(any -> oneFile);
        Optional<GrowingFile> growing = attempt.flatMap(local -> local.find(wanted));
        if (growing.isEmpty()) {
            return wholeOutput(caller, id, nameOrPath);
        }
        OutputFile file = growing.get().file();
        return new DownloadBody.Streamed(file.path(), file.mediaType(),
                out -> follow(caller, id, attempt.get(), growing.get(), out));
    }

    /** One file, or a zip of those of a split output. */
    public DownloadBody output(Job job, String nameOrPath) {
        if (!job.status().hasEnded()) {
            throw interrupted();
        }
        requireSuccess(job);
        if (job.isSplit(nameOrPath)) {
            return zip(job, nameOrPath, output -> output.file().name().equals(nameOrPath));
        }
        Optional<StoredOutput> found = isName(job, nameOrPath)
                ? files.outputNamed(job.id(), nameOrPath)
                : files.outputAt(job.id(), nameOrPath);
        StoredOutput output = found.orElseThrow(() -> noSuchOutput(job, nameOrPath));
        return new DownloadBody.Stored(output.file().path(), output.file().mediaType(), output.bytes(), output.sha256(),
                () -> open(job, job.resultsFolder(), output.stored()),
                store.localPath(job.resultsFolder(), output.stored()));
    }

    public DownloadBody allOutputs(Job job) {
        requireSuccess(job);
        return zip(job, "outputs", output -> true);
    }

    public DownloadBody.Stored rejects(Job job) {
        if (job.status() != JobStatus.SUCCEEDED && job.status() != JobStatus.FAILED) {
            throw new Problem(HttpStatus.CONFLICT, "the job is `%s`, so it has no rejects to show; %s"
                    .formatted(job.status().id(), advice(job)));
        }
        long size = job.result().rejectBytes();
        if (size == 0 && job.result().records().rejected() > 0) {
            throw new Problem(HttpStatus.CONFLICT, "the job's rejects were lost when it failed; " + advice(job));
        }
        return new DownloadBody.Stored("rejects.ndjson", "application/x-ndjson", size, job.id(), () -> size == 0
                ? ByteArraySeekableByteChannel.wrap(new byte[0])
                : open(job, job.resultsFolder(), JobResult.REJECTS), Optional.empty());
    }

    public DownloadBody rejectsAsCsv(Job job) {
        DownloadBody.Stored rejects = rejects(job);
        return new DownloadBody.Streamed("rejects.csv", "text/csv;charset=UTF-8", out -> {
            try (InputStream ndjson = Channels.newInputStream(rejects.content().get())) {
                RejectsCsv.convert(ndjson, out);
            }
        });
    }

    /** Sends a file as it grows, and vouches for it only if that very attempt went on to succeed. */
    private void follow(Caller caller, String id, Attempt attempt, GrowingFile growing, OutputStream out)
            throws IOException, InterruptedException {
        long sent = tail(attempt, growing, out);
        Job job = jobs.get(caller, id);
        if (!job.status().hasEnded()) {
            throw interrupted();
        }
        requireSuccess(job);
        if (!attempt.id().equals(job.attemptId())) {
            throw interrupted();
        }
        StoredOutput whole = files.outputAt(id, growing.file().path()).orElseThrow(() -> JobService.notFound(id));
        try (SeekableByteChannel rest = open(job, job.resultsFolder(), whole.stored())) {
            ExactCopy.exactly(rest.position(sent), whole.bytes() - sent, out);
        }
    }

    /** Sends what is written until the attempt ends, and says how much that was. */
    private static long tail(Attempt attempt, GrowingFile growing, OutputStream out)
            throws IOException, InterruptedException {
        long sent = 0;
        try (InputStream file = Files.newInputStream(growing.path())) {
            do {
                long more = file.transferTo(out);
                if (more > 0) {
                    sent += more;
                    out.flush();
                }
                ClientConnection.current().ifPresent(ClientConnection::requireClient);
            } while (!attempt.awaitEnd(TAIL_INTERVAL));
        } catch (NoSuchFileException beingPublished) {
            attempt.awaitEnd(JobService.FOREVER);
        }
        return sent;
    }

    private DownloadBody download(Job job, Part part, String mediaType) {
        String version = Objects.requireNonNullElse(part.sha256(), job.id());
        return new DownloadBody.Stored(part.fileName(), mediaType, part.size(), version,
                () -> open(job, () -> opener.ofJob(job).open(part)), Optional.empty());
    }

    private DownloadBody zip(Job job, String name, Predicate<StoredOutput> wanted) {
        return new DownloadBody.Streamed(name + ".zip", ZIP, out -> OutputZip.write(job,
                jobs.outputs(job).filter(wanted).iterator(), stored -> open(job, job.resultsFolder(), stored), out));
    }

    private SeekableByteChannel open(Job job, String folder, String file) throws IOException {
        return open(job, () -> store.open(folder, file));
    }

    private static SeekableByteChannel open(Job job, IOSupplier<SeekableByteChannel> file) throws IOException {
        try {
            return file.get();
        } catch (NoSuchFileException deletedMeanwhile) {
            throw JobService.notFound(job.id());
        }
    }

    /** A node's name wins over another output's path. */
    private static boolean isName(Job job, String nameOrPath) {
        return job.outputs().stream().anyMatch(output -> output.name().equals(nameOrPath));
    }

    private static Predicate<OutputFile> matcher(Job job, String nameOrPath) {
        boolean isName = isName(job, nameOrPath);
        return file -> nameOrPath.equals(isName ? file.name() : file.path());
    }

    private static void requirePossible(Job job, String nameOrPath) {
        if (job.outputs().stream().noneMatch(output -> output.mayAnswerTo(nameOrPath))) {
            throw noSuchOutput(job, nameOrPath);
        }
    }

    private static void requireSuccess(Job job) {
        if (job.status() != JobStatus.SUCCEEDED) {
            throw new Problem(HttpStatus.CONFLICT, "the job is `%s`, and only one that succeeded has outputs; %s"
                    .formatted(job.status().id(), advice(job)));
        }
    }

    private static String advice(Job job) {
        return job.status().hasEnded()
                ? "see `GET /jobs/%s`, or run it again with `POST /jobs/%<s/retry`".formatted(job.id())
                : "wait for it with `GET /jobs/%s?wait=true`".formatted(job.id());
    }

    private static Problem noSuchOutput(Job job, String nameOrPath) {
        String help = DeclaredOutput.helpFor(nameOrPath, job.outputs());
        return new Problem(HttpStatus.NOT_FOUND, "the job has no output `%s`; %s".formatted(nameOrPath, help));
    }

    private static Problem interrupted() {
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE, "a server stopped before the job had ended; ask again")
                .retryAfter(RETRY_DELAY);
    }

    /** Outputs as one archive, each under its path. */
    static final class OutputZip {

        private OutputZip() {}

        /** A failure leaves the archive open: closing it would write the directory that makes it look whole. */
        static void write(Job job, Iterator<StoredOutput> files, IOFunction<String, SeekableByteChannel> opener,
                OutputStream out) throws IOException {
            ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(CloseShieldOutputStream.wrap(out)));
            zip.setLevel(Deflater.BEST_SPEED);
            Set<String> written = new HashSet<>();
            while (files.hasNext()) {
                StoredOutput file = files.next();
                if (!written.add(file.stored())) {
                    // Another sheet of a workbook that is there already.
                    continue;
                }
                ZipEntry entry = new ZipEntry(entryName(file.file().path()));
                entry.setTimeLocal(LocalDateTime.ofInstant(job.createdAt(), ZoneOffset.UTC));
                try (SeekableByteChannel content = opener.apply(file.stored())) {
                    zip.putNextEntry(entry);
                    ExactCopy.exactly(content, file.bytes(), zip);
                }
            }
            zip.close();
        }

        /** A path may hold an upload's name, which must not lead an unpacker out of its folder. */
        static String entryName(String path) {
            return Arrays.stream(path.split("[/\\\\]"))
                    .filter(segment -> !segment.isEmpty())
                    .map(segment -> segment.equals("..") ? "__" : segment)
                    .collect(Collectors.joining("/"))
                    .replaceFirst("^([A-Za-z]):", "$1_");
        }
    }

    /** A job's rejects for a spreadsheet: a row each, with the record as JSON in the last cell. */
    static final class RejectsCsv {
        private static final List<String> COLUMNS = List.of(
                "node", "category", "message", "file", "row", "line", "field", "value", "record");

        /** The engine has already bounded each record, and wrote numbers that must keep their digits. */
        private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .build())
                .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .build();

        private RejectsCsv() {}

        static void convert(InputStream ndjson, OutputStream out) throws IOException {
            SpreadsheetCsv csv = new SpreadsheetCsv(out);
            csv.writeRow(COLUMNS);
            try (MappingIterator<JsonNode> rejects = JSON.readerFor(JsonNode.class).readValues(ndjson)) {
                while (rejects.hasNextValue()) {
                    JsonNode reject = rejects.nextValue();
                    csv.writeRow(
                            COLUMNS.stream().map(name -> SpreadsheetCsv.defuse(textOf(reject.path(name)))).toList());
                }
            }
            csv.flush();
        }

        private static String textOf(JsonNode value) {
            if (value.isMissingNode() || value.isNull()) {
                return "";
            }
            return value.isString() ? value.stringValue() : JSON.writeValueAsString(value);
        }
    }
}
