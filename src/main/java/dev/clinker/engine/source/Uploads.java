package dev.clinker.engine.source;

import dev.clinker.engine.flow.JobScope;
import dev.clinker.format.BadFile;
import dev.clinker.format.FormatReader;
import dev.clinker.format.Input;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.Resources;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.FieldType;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** The files that a job's sources read. Belongs to the job's thread, but any thread may ask for the progress. */
public final class Uploads {
    private final JobScope job;
    private final long bytesTotal;
    private final AtomicLong bytesRead = new AtomicLong();
    private final List<SourceFile> opened = new ArrayList<>();
    private final Map<String, Set<List<String>>> headers = new HashMap<>();
    private final Map<String, List<Function<String, @Nullable FieldType>>> fieldTypes = new HashMap<>();

    public Uploads(JobScope job) {
        this.job = job;
        this.bytesTotal = job.plan().sources().stream()
                .flatMap(source -> job.bound().files(source).stream())
                .mapToLong(Input::size)
                .sum();
    }

    public long bytesTotal() {
        return bytesTotal;
    }

    public long bytesRead() {
        return bytesRead.get();
    }

    /** The files that a source has come to so far, in order. */
    public List<SourceFile> openedBy(String source) {
        return opened.stream().filter(file -> file.source().equals(source)).toList();
    }

    /** The different lists of fields that the files of a source carry, as their headers tell. */
    public Set<List<String>> carriedByHeaders(SourceNode source) throws IOException {
        Set<List<String>> found = headers.get(source.name());
        if (found == null) {
            found = readHeaders(source);
            headers.put(source.name(), found);
        }
        return found;
    }

    /** The type that each of a source's files gives a field, as {@link ReadPlan#fieldTypes} tells. */
    public List<@Nullable FieldType> typesInFiles(SourceNode source, String field) throws IOException {
        List<Function<String, @Nullable FieldType>> files = fieldTypes.get(source.name());
        if (files == null) {
            files = lookInto(source, source.readPlan()::fieldTypes);
            fieldTypes.put(source.name(), files);
        }
        List<@Nullable FieldType> types = new ArrayList<>();
        files.forEach(file -> types.add(file.apply(field)));
        return types;
    }

    /** Those of all sources, by id. */
    public List<SourceFile> opened() {
        return List.copyOf(opened);
    }

    /** For bytes that a cluster's tasks have read. */
    public void addProgress(long bytes) {
        bytesRead.addAndGet(bytes);
    }

    /** Numbers the next file that the job reads. */
    public SourceFile register(SourceNode source, Input input, long rowsBefore) {
        SourceFile file = new SourceFile(opened.size(), source.name(), input.name(), rowsBefore);
        opened.add(file);
        return file;
    }

    MeteredInput meter(Input input) {
        return new MeteredInput(input, bytesRead);
    }

    private Set<List<String>> readHeaders(SourceNode source) throws IOException {
        return new LinkedHashSet<>(lookInto(source, context -> {
            try (FormatReader reader = source.readPlan().open(context)) {
                return reader.carriedFields();
            }
        }));
    }

    /** What {@code look} finds in each of a source's files, before they are read. */
    private <T> List<T> lookInto(SourceNode source, IOFunction<ReadContext, T> look) throws IOException {
        Resources quiet = job.node(source.name()).resources((cause, message) -> {});
        List<T> found = new ArrayList<>();
        for (Input input : job.bound().files(source)) {
            job.control().checkpoint();
            try {
                found.add(look.apply(new ReadContext(input, SourceFile.NONE, quiet)));
            } catch (BadFile | LimitExceeded fault) {
                // The file gives no rows, and the source reports why when it comes to it.
            }
        }
        return found;
    }
}
