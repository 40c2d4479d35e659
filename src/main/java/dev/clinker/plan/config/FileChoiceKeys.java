package dev.clinker.plan.config;

import dev.clinker.cxl.builtin.Regex;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.graph.FileChoice;
import dev.clinker.plan.graph.FileMatcher;
import dev.clinker.plan.path.Glob;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys with which a source picks its files. */
final class FileChoiceKeys {
    /** In RE2/J's instructions. The plan keeps the program of every source. */
    private static final int MAX_REGEX_SIZE = 1_000;

    private static final Keys FILES_KEYS = new Keys("`files`");
    private static final Key<Boolean> RECURSIVE = FILES_KEYS.withDefault("recursive", Shapes.BOOL, false,
            "On the command line, looks for a `glob` or `regex` in the folders below too. Uploads have no folders.");
    private static final String NO_FILE_TIMES = "uploads have no file times; choose the files by name, or before "
            + "sending them";
    private static final OptionalKey<String> SORT_BY = FILES_KEYS.optional("sort_by",
            Shapes.oneOf("name").refuse("created", NO_FILE_TIMES).refuse("modified", NO_FILE_TIMES), "Only `name`.");
    private static final OptionalKey<String> SORT_ORDER = FILES_KEYS.optional("sort_order",
            Shapes.oneOf("asc", "desc"), "Sorts the files by name.");
    private static final OptionalKey<Long> TAKE_FIRST = take("take_first", "Keeps this many of the first files.");
    private static final OptionalKey<Long> TAKE_LAST = take("take_last", "Keeps this many of the last files.");
    private static final Key<FileChoice.OnNoMatch> ON_NO_MATCH = FILES_KEYS.withDefault("on_no_match",
            Shapes.oneOf(FileChoice.OnNoMatch.class), FileChoice.OnNoMatch.ERROR, "What happens with no file.");

    /** Kept as it is written, for explain: only its file name is ever compared. */
    private static final Shape<String> WRITTEN_PATH = Shapes.TEXT
            .refine((path, diagnostics) -> UserPaths.check(path, diagnostics).map(unused -> path.value()));
    private static final Shape<Glob> GLOB = Shapes.TEXT.refine(Glob::check);

    static final Keys KEYS = new Keys("the choice of files")
            .refuse("modified_after", NO_FILE_TIMES)
            .refuse("modified_before", NO_FILE_TIMES);
    private static final List<OptionalKey<FileMatcher>> MATCHERS = List.of(
            KEYS.optional("path", WRITTEN_PATH.map(FileMatcher.ByPath::new), "Picks the upload of this file name."),
            KEYS.optional("paths",
                    Shapes.nonEmptyListOf(WRITTEN_PATH).map(all -> new FileMatcher.ByPaths(all.values())),
                    "Picks the uploads of these file names, each of which must be sent."),
            KEYS.optional("glob", GLOB.map(FileMatcher.ByGlob::new), "Picks uploads by `*`, `?` and `[…]`."),
            KEYS.optional("regex", Shapes.TEXT.refine(FileChoiceKeys::regex),
                    "Picks the uploads in whose names it finds a match."));
    private static final OptionalKey<Items<Glob>> EXCLUDE = KEYS.optional("exclude", Shapes.listOf(GLOB),
            "Drops the files that match any of these globs.");
    private static final OptionalKey<Long> MIN_SIZE = KEYS.optional("min_size", Sizes.FILE, "Drops smaller files.");
    private static final OptionalKey<Long> MAX_SIZE = KEYS.optional("max_size", Sizes.FILE, "Drops larger files.");
    private static final Key<Selection> FILES = KEYS.section("files", FILES_KEYS.readAs(FileChoiceKeys::selection),
            "The order and number of the files.");

    private FileChoiceKeys() {}

    static FileChoice read(Fields fields) {
        long minSize = fields.get(MIN_SIZE).orElse(0L);
        long maxSize = fields.get(MAX_SIZE).orElse(Long.MAX_VALUE);
        if (minSize > maxSize) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(MAX_SIZE),
                    "`max_size` is less than `min_size`, so no file can be read");
        }
        Selection files = fields.find(FILES).map(Spanned::value).orElse(Selection.ALL);
        return new FileChoice(matcher(fields), Partial.items(fields, EXCLUDE).values(), minSize, maxSize, files.order,
                files.takeFirst, files.takeLast, files.onNoMatch, files.recursive);
    }

    private static @Nullable FileMatcher matcher(Fields fields) {
        List<OptionalKey<FileMatcher>> written = MATCHERS.stream().filter(fields::has).toList();
        written.stream().skip(1).forEach(second -> fields.diagnostics()
                .error(Code.CONFLICT, fields.keySpan(second),
                        "a source picks its files by `%s` or by `%s`, not by both".formatted(written.getFirst(),
                                second))
                .help("keep one of them")
                .related("the other is here", fields.keySpan(written.getFirst())));
        return written.stream().flatMap(key -> fields.get(key).stream()).findFirst().orElse(null);
    }

    private static Optional<FileMatcher> regex(Spanned<String> text, Diagnostics diagnostics) {
        if (!diagnostics.patterns().spend(Regex.cost(text.value()), text.span(), diagnostics)) {
            return Optional.empty();
        }
        String fault;
        try {
            Regex pattern = Regex.compile(StringValue.of(text.value()));
            if (pattern.size() <= MAX_REGEX_SIZE) {
                return Optional.of(new FileMatcher.ByRegex(pattern));
            }
            fault = "it is too complex for picking files";
        } catch (RecordFailure unusable) {
            fault = unusable.message();
        }
        diagnostics.error(Code.INVALID_VALUE, text.span(), "`regex` is invalid: " + fault);
        return Optional.empty();
    }

    private static OptionalKey<Long> take(String name, String doc) {
        return FILES_KEYS.optional(name, Shapes.longFrom(1), doc);
    }

    private static Selection selection(Fields fields) {
        if (fields.has(TAKE_FIRST) && fields.has(TAKE_LAST)) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(TAKE_LAST), "`take_first` and `take_last` cannot both be set")
                    .help("keep one of them");
        }
        FileChoice.Order order = fields.get(SORT_ORDER)
                .or(() -> fields.get(SORT_BY).map(unused -> "asc"))
                .map(word -> word.equals("asc") ? FileChoice.Order.ASCENDING : FileChoice.Order.DESCENDING)
                .orElse(FileChoice.Order.AS_PICKED);
        return new Selection(order, fields.get(TAKE_FIRST).orElse(Long.MAX_VALUE),
                fields.get(TAKE_LAST).orElse(Long.MAX_VALUE), fields.get(ON_NO_MATCH), fields.get(RECURSIVE));
    }

    private record Selection(FileChoice.Order order, long takeFirst, long takeLast, FileChoice.OnNoMatch onNoMatch,
            boolean recursive) {
        static final Selection ALL = new Selection(FileChoice.Order.AS_PICKED, Long.MAX_VALUE, Long.MAX_VALUE,
                FileChoice.OnNoMatch.ERROR, false);
    }
}
