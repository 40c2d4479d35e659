package dev.clinker.cli;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.OutputFile;
import dev.clinker.engine.job.OutputTarget;
import dev.clinker.format.Compression;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.Download;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.OutputNode.IfExists;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.service.storage.Directories;
import dev.clinker.service.storage.SyncingFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;

/** Writes a run's files out of sight, and puts them in their places once it has succeeded. */
final class LocalOutputs implements OutputTarget {
    private final CompiledPlan plan;
    private final BaseDirectory base;
    private final Scratch scratch;
    private final Terminal terminal;
    /** What {@code --output} chose, by the name of each download that it applies to. */
    private final Map<String, Path> chosen = new HashMap<>();
    private final Set<String> split = new HashSet<>();
    private final Map<Path, Path> stagingByFolder = new HashMap<>();
    private final Map<Path, Staged> byTarget = new LinkedHashMap<>();
    private final Map<Path, String> sourceByInput = new HashMap<>();

    private record Staged(Path file, IfExists ifExists) {}

    LocalOutputs(CompiledPlan plan, Map<String, Path> overrides, BaseDirectory base, Scratch scratch,
            Terminal terminal) {
        this.plan = plan;
        this.base = base;
        this.scratch = scratch;
        this.terminal = terminal;
        overrides.forEach(this::choose);
    }

    /** No output may go to these files: one that a pattern found there is an earlier result, about to count twice. */
    void protect(Map<Path, String> inputsWithSources) {
        sourceByInput.putAll(inputsWithSources);
    }

    @Override
    public OutputStream create(OutputFile file) {
        try {
            Path target = targetOf(file);
            if (sourceByInput.containsKey(target)) {
                throw new JobFailure(JobError.RULE_BROKEN, ("the source `%s` picks up `%s`, which `%s` writes; add it "
                        + "to the source's `exclude`, or write to another folder")
                        .formatted(sourceByInput.get(target), base.nameOf(target), file.name()));
            }
            IfExists ifExists = plan.outputs().stream()
                    .filter(output -> output.name().equals(file.name()))
                    .map(OutputNode::ifExists)
                    .findFirst()
                    .orElse(IfExists.OVERWRITE);
            requireFree(target, ifExists);
            Path staged = stagingFor(target).resolve(Integer.toString(byTarget.size()));
            if (byTarget.putIfAbsent(target, new Staged(staged, ifExists)) != null) {
                throw new JobFailure(JobError.RULE_BROKEN, "two outputs would write `%s`".formatted(target));
            }
            OutputStream disk = SyncingFile.create(staged);
            // The engine has compressed what the pipeline's own path asks it to.
            return isCompressed(file.path()) ? disk : compressionOf(file.name()).wrap(disk);
        } catch (IOException failure) {
            throw new JobFailure(JobError.STORAGE_FAILURE, String.valueOf(Exit.storageFailure(failure).getMessage()));
        }
    }

    /** Call it once the job has succeeded. */
    void commit() throws IOException {
        for (Map.Entry<Path, Staged> each : byTarget.entrySet()) {
            requireFree(each.getKey(), each.getValue().ifExists());
            if (!isStream(each.getKey())) {
                Directories.syncFile(each.getValue().file());
            }
        }
        for (Map.Entry<Path, Staged> each : byTarget.entrySet()) {
            place(each.getValue(), each.getKey());
        }
    }

    private void choose(String name, Path target) {
        List<String> names = plan.downloads().stream().map(Download::name).toList();
        if (!names.contains(name)) {
            throw Exit.refused("`--output` names `%s`, which is not an output; %s".formatted(name,
                    Suggestions.didYouMean(name, names).orElse("the pipeline has " + Suggestions.list(names))));
        }
        Download download = plan.downloads().get(names.indexOf(name));
        if (download.several()) {
            if (isStream(target)) {
                throw Exit.refused("`%s` may be several files; give `--output` a folder for them".formatted(name));
            }
            split.add(name);
            chosen.put(name, target);
            return;
        }
        if (isCompressed(download.path()) && !isStream(target)
                && Compression.forPath(download.path()) != Compression.forPath(target.toString())) {
            throw Exit.refused("`%s` is compressed, as `%s`; give its `--output` the same extension"
                    .formatted(name, download.path()));
        }
        // The sheets of one workbook go together.
        plan.downloads().stream()
                .filter(other -> !other.several() && other.path().equals(download.path()))
                .forEach(other -> chosen.put(other.name(), target));
    }

    private Path targetOf(OutputFile file) throws IOException {
        Path choice = chosen.get(file.name());
        if (choice != null && isStream(choice)) {
            return choice;
        }
        Path target;
        if (choice == null) {
            target = inBase(file.path());
        } else {
            target = split.contains(file.name()) ? choice.resolve(file.path()) : choice;
        }
        // Through a link, it is the file at its end that is replaced.
        return Files.exists(target) ? target.toRealPath() : target.toAbsolutePath().normalize();
    }

    private Path inBase(String path) throws IOException {
        try {
            return base.resolve(path);
        } catch (Exit outside) {
            throw new JobFailure(JobError.RULE_BROKEN, String.valueOf(outside.getMessage()));
        }
    }

    private Compression compressionOf(String name) {
        Path choice = split.contains(name) ? null : chosen.get(name);
        return Compression.forPath(choice == null ? "" : choice.toString());
    }

    private static boolean isCompressed(String path) {
        return Compression.forPath(path) != Compression.NONE;
    }

    /** Standard output, a pipe or a device, which is written to and never replaced. */
    private static boolean isStream(Path target) {
        return target.equals(Terminal.STANDARD)
                || (Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target));
    }

    private static void requireFree(Path target, IfExists ifExists) throws IOException {
        if (Files.isDirectory(target)) {
            throw new FileSystemException(target.toString(), null, "it is a folder");
        }
        if (ifExists.action() == IfExists.Action.ERROR && !isStream(target) && Files.exists(target)) {
            throw new FileSystemException(target.toString(), null, "it exists, and the output has `if_exists: error`");
        }
    }

    /** New folders are made only for a job that succeeds. */
    private Path stagingFor(Path target) throws IOException {
        if (isStream(target)) {
            return scratch.newDirectory();
        }
        Path folder = Directories.existingPartOf(Objects.requireNonNull(target.getParent()));
        if (!stagingByFolder.containsKey(folder)) {
            stagingByFolder.put(folder, scratch.newDirectoryIn(folder));
        }
        return Objects.requireNonNull(stagingByFolder.get(folder));
    }

    private void place(Staged staged, Path target) throws IOException {
        if (target.equals(Terminal.STANDARD)) {
            Files.copy(staged.file(), terminal.out());
        } else if (isStream(target)) {
            try (OutputStream stream = Files.newOutputStream(target, StandardOpenOption.WRITE)) {
                Files.copy(staged.file(), stream);
            }
        } else {
            Files.createDirectories(Objects.requireNonNull(target.getParent()));
            switch (staged.ifExists().action()) {
                case OVERWRITE -> replace(staged.file(), target);
                case ERROR -> Files.move(staged.file(), target);
                case UNIQUE_SUFFIX -> Files.move(staged.file(), freeName(target, staged.ifExists().suffixWidth()));
            }
        }
    }

    /** A file that was private stays so. */
    private static void replace(Path file, Path target) throws IOException {
        if (Files.exists(target) && PathUtils.isPosix(target)) {
            Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(target));
        }
        Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** {@code out.csv}, or else {@code out-1.csv}, {@code out-2.csv} and so on. */
    private Path freeName(Path target, int width) {
        String name = String.valueOf(target.getFileName());
        String stem = UserPaths.stem(isCompressed(name) ? UserPaths.stem(name) : name);
        Path free = target;
        for (int number = 1; Files.exists(free) || (number > 1 && byTarget.containsKey(free)); number++) {
            String suffix = "-" + StringUtils.leftPad(Integer.toString(number), width, '0');
            free = target.resolveSibling(stem + suffix + name.substring(stem.length()));
        }
        return free;
    }
}
