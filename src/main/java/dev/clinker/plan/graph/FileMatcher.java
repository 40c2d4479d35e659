package dev.clinker.plan.graph;

import dev.clinker.cxl.builtin.Regex;
import dev.clinker.plan.path.Glob;
import dev.clinker.plan.path.UserPaths;
import java.util.List;
import java.util.Optional;

/** Picks among the uploads sent as {@code files}, by their names without folders. */
public sealed interface FileMatcher {

    boolean picks(String fileName);

    /** As the pipeline has it; nothing if it has no matcher. */
    Optional<String> written();

    /** That of a source with no matcher. */
    record ByStem(String stem) implements FileMatcher {
        @Override
        public boolean picks(String fileName) {
            return UserPaths.stem(fileName).equals(stem);
        }

        @Override
        public Optional<String> written() {
            return Optional.empty();
        }
    }

    /** The {@code path} key. */
    record ByPath(String path) implements FileMatcher {
        @Override
        public boolean picks(String fileName) {
            return UserPaths.fileName(path).equals(fileName);
        }

        @Override
        public Optional<String> written() {
            return Optional.of(path);
        }
    }

    /** The {@code paths} key, each of whose files must be uploaded. */
    record ByPaths(List<String> paths) implements FileMatcher {
        public ByPaths {
            paths = List.copyOf(paths);
        }

        @Override
        public boolean picks(String fileName) {
            return paths.stream().map(UserPaths::fileName).anyMatch(fileName::equals);
        }

        @Override
        public Optional<String> written() {
            return Optional.of(String.join(", ", paths));
        }
    }

    /** The {@code glob} key. */
    record ByGlob(Glob glob) implements FileMatcher {
        @Override
        public boolean picks(String fileName) {
            return glob.matches(fileName);
        }

        @Override
        public Optional<String> written() {
            return Optional.of(glob.text());
        }
    }

    /** The {@code regex} key, which need not match the whole name. */
    record ByRegex(Regex pattern) implements FileMatcher {
        @Override
        public boolean picks(String fileName) {
            return pattern.isFoundIn(fileName);
        }

        @Override
        public Optional<String> written() {
            return Optional.of(pattern.toString());
        }
    }
}
