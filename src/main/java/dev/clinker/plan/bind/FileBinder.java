package dev.clinker.plan.bind;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.Input;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.FileChoice;
import dev.clinker.plan.graph.FileMatcher;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.path.UserPaths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hands the uploads of one request to the sources. */
final class FileBinder {
    /** The parts that mean something else, and so cannot feed a source of their name. */
    private static final Set<String> RESERVED_PARTS = Set.of("pipeline", Upload.FILES, "vars");
    private static final int MAX_UNREAD_NAMED = 20;

    private final CompiledPlan plan;
    private final List<Upload> uploads;
    private final Map<String, List<Upload>> byPart;
    private final List<Upload> pool;
    private final Set<Upload> picked = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<BindResult.Problem> problems;
    private final List<BindResult.Problem> unsent;
    private final List<BoundPlan.Warning> warnings;

    /** @param unsent takes the problems of what was not sent */
    FileBinder(CompiledPlan plan, List<Upload> uploads, List<BindResult.Problem> problems,
            List<BindResult.Problem> unsent,
            List<BoundPlan.Warning> warnings) {
        this.plan = plan;
        this.uploads = uploads;
        this.byPart = uploads.stream().collect(Collectors.groupingBy(Upload::part));
        this.pool = byPart.getOrDefault(Upload.FILES, List.of()).stream().sorted(FileFilter.BY_NAME).toList();
        this.problems = problems;
        this.unsent = unsent;
        this.warnings = warnings;
    }

    /** Each source's files, by its name. */
    Map<String, List<Input>> bind() {
        MatchingBudget budget = new MatchingBudget();
        Map<String, List<Input>> files = new HashMap<>();
        Map<String, List<Upload>> offers = new HashMap<>();
        for (SourceNode source : plan.sources()) {
            List<Upload> own = ownPart(source);
            if (budget.isSpentBy(source, own.isEmpty() ? pool : own)) {
                problems.add(new BindResult.Problem(Upload.FILES, MatchingBudget.SPENT));
                return files;
            }
            List<Upload> offered = own.isEmpty() ? fromPool(source) : own;
            budget.countPicks(offered.size());
            picked.addAll(offered);
            offers.put(source.name(), offered);
        }
        Map<String, List<Upload>> leftInZips = pool.stream()
                .filter(upload -> !upload.zipName().isEmpty() && !picked.contains(upload) && !isPartOfPipeline(upload))
                .collect(Collectors.groupingBy(Upload::zipName, TreeMap::new, Collectors.toList()));
        for (SourceNode source : plan.sources()) {
            List<Upload> offered = offers.getOrDefault(source.name(), List.of());
            if (offered.isEmpty()) {
                offered = fromZips(source, leftInZips);
                budget.countPicks(offered.size());
                if (!offered.isEmpty() && budget.isSpentBy(source, offered)) {
                    problems.add(new BindResult.Problem(Upload.FILES, MatchingBudget.SPENT));
                    return files;
                }
                picked.addAll(offered);
            }
            files.put(source.name(), choose(source, offered));
        }
        reportUnread();
        return files;
    }

    private List<Upload> ownPart(SourceNode source) {
        return RESERVED_PARTS.contains(source.name()) ? List.of() : byPart.getOrDefault(source.name(), List.of());
    }

    private List<Upload> fromPool(SourceNode source) {
        FileMatcher matcher = source.matcher();
        return pool.stream()
                .filter(upload -> matcher.picks(upload.fileName()))
                .filter(upload -> !(matcher instanceof FileMatcher.ByStem && isPartOfPipeline(upload)))
                .toList();
    }

    /** A matcher that picks no file may pick a zip, and then gets those of its files that no source picks by name. */
    private static List<Upload> fromZips(SourceNode source, Map<String, List<Upload>> leftInZips) {
        return leftInZips.entrySet().stream()
                .filter(zip -> source.matcher().picks(zip.getKey()))
                .flatMap(zip -> zip.getValue().stream())
                .toList();
    }

    private List<Input> choose(SourceNode source, List<Upload> offered) {
        List<Upload> kept = new FileFilter(source, warnings).apply(offered);
        List<String> missing = ownPart(source).isEmpty() ? missingPaths(source, offered) : List.of();
        if (!missing.isEmpty()) {
            unsent.add(new BindResult.Problem(Upload.FILES,
                    "source `%s` lists %s in `paths`: send each in a part named `files`%s"
                            .formatted(source.name(), Suggestions.list(missing), nearUpload(missing.getFirst()))));
        } else if (kept.isEmpty()) {
            reportNoFile(source, offered);
        }
        return kept.stream().map(Upload::input).toList();
    }

    private static List<String> missingPaths(SourceNode source, List<Upload> offered) {
        if (!(source.matcher() instanceof FileMatcher.ByPaths listed)) {
            return List.of();
        }
        Set<String> sent = offered.stream()
                .flatMap(upload -> Stream.of(upload.fileName(), upload.zipName()))
                .collect(Collectors.toSet());
        return listed.paths().stream().map(UserPaths::fileName).distinct().filter(name -> !sent.contains(name))
                .toList();
    }

    private void reportNoFile(SourceNode source, List<Upload> offered) {
        String name = source.name();
        switch (source.files().onNoMatch()) {
            case ERROR -> unsent.add(new BindResult.Problem(RESERVED_PARTS.contains(name) ? Upload.FILES : name,
                    offered.isEmpty() ? noUpload(source) : allDropped(source, offered)));
            case WARN -> warnings.add(
                    new BoundPlan.Warning("source `%s` has no file, and gives no records".formatted(name), name));
            case SKIP -> {
            }
        }
    }

    private String noUpload(SourceNode source) {
        String wanted = switch (source.matcher()) {
            case FileMatcher.ByStem stem -> "a file named `%s.*`".formatted(stem.stem());
            case FileMatcher.ByPath path -> "`%s`".formatted(UserPaths.fileName(path.path()));
            case FileMatcher.ByPaths paths -> Suggestions.list(paths.paths());
            case FileMatcher.ByGlob glob -> "files that match `%s`".formatted(UserPaths.fileName(glob.glob().text()));
            case FileMatcher.ByRegex regex -> "files that match `%s`".formatted(regex.pattern());
        };
        String ownPart = RESERVED_PARTS.contains(source.name())
                ? ""
                : "its file in a part named `%s`, or ".formatted(source.name());
        return "source `%s` has no upload: send %s%s in a part named `files`".formatted(source.name(), ownPart, wanted);
    }

    private static String allDropped(SourceNode source, List<Upload> offered) {
        return "source `%s` has no file left once `exclude`, `min_size` and `max_size` have dropped %s: send another, "
                .formatted(source.name(), FileFilter.names(offered)) + "or set `files.on_no_match`";
    }

    private String nearUpload(String fileName) {
        return Suggestions.didYouMean(fileName, pool.stream().map(Upload::fileName).toList())
                .map(hint -> "; " + hint)
                .orElse("");
    }

    private void reportUnread() {
        List<Upload> unread = uploads.stream()
                .filter(upload -> !picked.contains(upload) && !isPartOfPipeline(upload))
                .toList();
        for (Upload upload : unread.subList(0, Math.min(unread.size(), MAX_UNREAD_NAMED))) {
            String within = upload.zipName().isEmpty() ? "" : " in `" + upload.zipName() + "`";
            problems.add(new BindResult.Problem(upload.part(), "nothing reads `%s`%s, sent in the part `%s`; %s"
                    .formatted(upload.fileName(), within, upload.part(), adviceFor(upload))));
        }
        if (unread.size() > MAX_UNREAD_NAMED) {
            problems.add(new BindResult.Problem(unread.get(MAX_UNREAD_NAMED).part(),
                    "nothing reads %d further uploads".formatted(unread.size() - MAX_UNREAD_NAMED)));
        }
    }

    private String adviceFor(Upload upload) {
        List<String> sources = plan.sources().stream().map(SourceNode::name).toList();
        if (!upload.part().equals(Upload.FILES)) {
            List<String> parts = Stream.concat(sources.stream(), Stream.of(Upload.FILES, "vars")).distinct().toList();
            return Suggestions.didYouMean(upload.part(), parts)
                    .orElse("send it in one of the parts " + Suggestions.list(parts));
        }
        List<String> wanted = plan.sources().stream().flatMap(source -> wantedNames(source, upload)).toList();
        if (wanted.contains(upload.fileName())) {
            return "the source that would pick it was sent files under its own name, and reads only those";
        }
        return Suggestions.didYouMean(upload.fileName(), wanted)
                .orElse("leave it out, or send it in a part named after its source: " + Suggestions.list(sources));
    }

    /** What {@code upload} could be called for the source to pick it. */
    private static Stream<String> wantedNames(SourceNode source, Upload upload) {
        String name = upload.fileName();
        FileMatcher matcher = source.matcher();
        return switch (matcher) {
            case FileMatcher.ByStem stem -> Stream.of(stem.stem() + name.substring(UserPaths.stem(name).length()));
            case FileMatcher.ByPath path -> Stream.of(UserPaths.fileName(path.path()));
            case FileMatcher.ByPaths paths -> paths.paths().stream().map(UserPaths::fileName);
            case FileMatcher.ByGlob glob -> Stream.of(name).filter(glob::picks);
            case FileMatcher.ByRegex regex -> Stream.of(name).filter(regex::picks);
        };
    }

    private boolean isPartOfPipeline(Upload upload) {
        return upload.part().equals(Upload.FILES) && plan.usesFile(upload.input().name());
    }

    /** Drops, sorts and cuts the files that were offered to one source, and warns of each that it drops. */
    private static final class FileFilter {
        static final Comparator<Upload> BY_NAME = Comparator.comparing(Upload::fileName, UserPaths.ORDER);

        private final String source;
        private final FileChoice choice;
        private final List<BoundPlan.Warning> warnings;

        FileFilter(SourceNode source, List<BoundPlan.Warning> warnings) {
            this.source = source.name();
            this.choice = source.files();
            this.warnings = warnings;
        }

        List<Upload> apply(List<Upload> offered) {
            List<Upload> files = drop(offered, "exclude", this::isExcluded);
            files = drop(files, "min_size", file -> file.input().size() < choice.minSize());
            files = drop(files, "max_size", file -> file.input().size() > choice.maxSize());
            files = switch (choice.order()) {
                case AS_PICKED -> files;
                case ASCENDING -> files.stream().sorted(BY_NAME).toList();
                case DESCENDING -> files.stream().sorted(BY_NAME.reversed()).toList();
            };
            int end = (int) Math.min(files.size(), choice.takeFirst());
            int start = (int) Math.max(0, end - choice.takeLast());
            warn("files.take_first", files.subList(end, files.size()));
            warn("files.take_last", files.subList(0, start));
            return files.subList(start, end);
        }

        static String names(List<Upload> files) {
            return Suggestions.list(files.stream().map(Upload::fileName).toList());
        }

        private boolean isExcluded(Upload file) {
            return choice.exclude().stream().anyMatch(glob -> glob.matches(file.fileName()));
        }

        private List<Upload> drop(List<Upload> files, String key, Predicate<Upload> unwanted) {
            List<Upload> kept = new ArrayList<>();
            List<Upload> dropped = new ArrayList<>();
            files.forEach(file -> (unwanted.test(file) ? dropped : kept).add(file));
            warn(key, dropped);
            return kept;
        }

        private void warn(String key, List<Upload> dropped) {
            if (!dropped.isEmpty()) {
                warnings.add(new BoundPlan.Warning(
                        "source `%s` does not read %s, because of `%s`".formatted(source, names(dropped), key),
                        source));
            }
        }
    }

    /** Bounds the work of binding, which is the product of what a stranger may send: sources, patterns and files. */
    static final class MatchingBudget {
        static final String SPENT = "there are too many files to try against this many patterns: send each source's "
                + "files in a part named after it, or use fewer and shorter globs";

        private static final long STEPS = 1_000_000_000;
        /** A pick is kept, and may be named in a warning. */
        private static final long STEPS_PER_PICK = 2_000;

        private long spent;

        /** Counts the matching of these files, as characters of pattern times characters of name, before it is done. */
        boolean isSpentBy(SourceNode source, List<Upload> files) {
            long patterns = source.matcher() instanceof FileMatcher.ByRegex regex
                    ? regex.pattern().size()
                    : source.matcher().written().map(String::length).orElse(1);
            patterns += source.files().exclude().stream().mapToLong(glob -> glob.text().length()).sum();
            spent += patterns * files.stream().mapToLong(file -> file.fileName().length() + 1L).sum();
            return spent > STEPS;
        }

        void countPicks(int files) {
            spent += files * STEPS_PER_PICK;
        }
    }
}
