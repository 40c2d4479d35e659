package dev.clinker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.FileText;
import dev.clinker.format.Input;
import dev.clinker.plan.PlanLimits;
import dev.clinker.plan.graph.FileMatcher;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.service.storage.Directories;
import dev.clinker.yaml.Yaml;
import dev.clinker.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/** The folder in which a pipeline's paths start, and which they cannot leave. */
final class BaseDirectory {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");
    private static final String MODULE = ".cxl";

    private final Path root;

    BaseDirectory(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw Exit.refused("there is no folder `%s`".formatted(directory));
        }
        root = directory.toRealPath();
    }

    /** The compiler has refused {@code ..} and absolute paths, which leaves links. The file need not exist. */
    Path resolve(String written) throws IOException {
        Path path = root.resolve(UserPaths.withoutPrefix(written).replace('\\', '/')).normalize();
        return requireInside(path);
    }

    /**
     * What the compiler may ask for: the modules here and under {@code rules_path}, and each file that the pipeline
     * names, directly or through a YAML file that it names.
     */
    List<Input> filesForCompiler(String pipeline) throws IOException {
        Set<Path> found = new TreeSet<>();
        Optional<YamlNode> document = parse(pipeline);
        if (document.isPresent()) {
            collectNamed(document.get(), root, found);
        }
        String rules = document.flatMap(top -> top.member("pipeline"))
                .flatMap(header -> header.member("rules_path"))
                .flatMap(BaseDirectory::pathIn)
                .orElse("rules");
        Predicate<Path> isModule = file -> file.toString().endsWith(MODULE);
        found.addAll(list(root, 1, isModule));
        found.addAll(list(resolve(rules), Integer.MAX_VALUE, isModule));

        List<Input> files = new ArrayList<>();
        for (Path file : found) {
            files.add(new LocalFile(nameOf(file), file, Files.size(file)));
        }
        return files;
    }

    /** The files that a source picks, in the order in which a server would read them: by name. */
    List<Path> filesOf(SourceNode source) throws IOException {
        FileMatcher matcher = source.matcher();
        boolean recursive = source.files().recursive();
        Predicate<Path> picked = file -> matcher.picks(String.valueOf(file.getFileName()));
        List<Path> files = switch (matcher) {
            case FileMatcher.ByPath one -> existing(source, List.of(one.path()));
            case FileMatcher.ByPaths several -> existing(source, several.paths());
            case FileMatcher.ByGlob glob -> inFolders(UserPaths.folder(glob.glob().text()), recursive, picked);
            case FileMatcher.ByRegex regex -> list(root, recursive ? Integer.MAX_VALUE : 1, picked);
            case FileMatcher.ByStem stem -> list(root, 1, picked);
        };
        return files.stream()
                .distinct()
                .sorted(Comparator.comparing((Path file) -> String.valueOf(file.getFileName()), UserPaths.ORDER)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** From here, with forward slashes. */
    String nameOf(Path file) {
        return FilenameUtils.separatorsToUnix(root.relativize(file).toString());
    }

    private Path requireInside(Path path) throws IOException {
        if (!isInside(path)) {
            throw Exit.refused("`%s` leads out of `%s`; name it with `--input` or `--output`, or set `--base-dir`"
                    .formatted(nameOf(path), root));
        }
        return path;
    }

    private boolean isInside(Path path) throws IOException {
        return Directories.existingPartOf(path).toRealPath().startsWith(root);
    }

    private List<Path> existing(SourceNode source, List<String> paths) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String written : paths) {
            Path file = resolve(written);
            if (Files.isRegularFile(file)) {
                files.add(file);
            } else if (paths.size() > 1) {
                throw Exit.refused("source `%s` lists `%s`, which is not in `%s`"
                        .formatted(source.name(), written, root));
            }
        }
        return files;
    }

    /** @param folders the part of a glob before the file's name, in which {@code **} is any number of folders */
    private List<Path> inFolders(String folders, boolean recursive, Predicate<Path> picked) throws IOException {
        List<Path> found = List.of(root);
        for (String segment : StringUtils.split(folders + (recursive ? "**" : ""), "/\\")) {
            List<Path> below = new ArrayList<>();
            for (Path folder : found) {
                below.addAll(subfolders(folder, segment));
            }
            found = below;
        }
        List<Path> files = new ArrayList<>();
        for (Path folder : found) {
            files.addAll(list(folder, 1, picked));
        }
        return files;
    }

    private List<Path> subfolders(Path folder, String segment) throws IOException {
        if (!WILDCARD.matcher(segment).find()) {
            return List.of(requireInside(folder.resolve(segment)));
        }
        if (segment.equals("**")) {
            return walk(folder, Integer.MAX_VALUE, Files::isDirectory);
        }
        PathMatcher glob = folder.getFileSystem().getPathMatcher("glob:" + segment);
        return walk(folder, 1, path -> !path.equals(folder) && glob.matches(path.getFileName())
                && Files.isDirectory(path));
    }

    private List<Path> list(Path folder, int depth, Predicate<Path> wanted) throws IOException {
        return walk(folder, depth, file -> Files.isRegularFile(file) && wanted.test(file));
    }

    private List<Path> walk(Path folder, int depth, Predicate<Path> wanted) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return entries.filter(wanted).map(path -> Uncheck.apply(this::requireInside, path)).toList();
        }
    }

    /** Any text may be a path: from here, or from the folder of the file that holds it. */
    private void collectNamed(YamlNode node, Path folder, Set<Path> found) throws IOException {
        List<YamlNode> children = switch (node) {
            case YamlNode.Mapping map -> map.entries().stream().map(YamlNode.Entry::value).toList();
            case YamlNode.Sequence list -> list.items();
            case YamlNode.Scalar scalar -> List.of();
            case YamlNode.Invalid invalid -> List.of();
        };
        for (YamlNode child : children) {
            collectNamed(child, folder, found);
        }
        Path file = pathIn(node).stream()
                .flatMap(written -> Stream.of(folder, root).flatMap(from -> regularFile(from, written).stream()))
                .findFirst()
                .orElse(null);
        if (file != null && isInside(file) && found.add(file)
                && FilenameUtils.isExtension(file.toString(), "yaml", "yml")
                && Files.size(file) <= PlanLimits.DEFAULT.pipelineSize()) {
            Optional<YamlNode> document = parse(new String(Files.readAllBytes(file), UTF_8));
            if (document.isPresent()) {
                collectNamed(document.get(), Objects.requireNonNull(file.getParent()), found);
            }
        }
    }

    private static Optional<Path> regularFile(Path folder, String written) {
        try {
            return Optional.of(folder.resolve(written).normalize()).filter(Files::isRegularFile);
        } catch (InvalidPathException noPath) {
            return Optional.empty();
        }
    }

    private static Optional<String> pathIn(YamlNode node) {
        return node instanceof YamlNode.Scalar scalar
                ? Optional.of(UserPaths.withoutPrefix(scalar.text())).filter(path -> UserPaths.fault(path).isEmpty())
                : Optional.empty();
    }

    /** The compiler reports its mistakes. */
    private static Optional<YamlNode> parse(String yaml) {
        return Yaml.parse(new FileText(null, yaml), new Diagnostics());
    }
}
