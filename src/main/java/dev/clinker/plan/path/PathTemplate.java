package dev.clinker.plan.path;

import dev.clinker.format.BadFile;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The path of an output's download, with the tokens that only a job can fill in.
 *
 * @param text for people: as it was written, without a leading {@code ./}
 */
public record PathTemplate(String text, List<Part> parts) {
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter
            .ofPattern("uuuu-MM-dd'T'HH-mm-ss'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    public PathTemplate {
        parts = List.copyOf(parts);
    }

    /** A stretch of the path. */
    public sealed interface Part {}

    /** Text that is known at plan time. */
    public record Text(String text) implements Part {}

    /** A value between two texts, which are left out if it is empty. */
    public record Token(Fact fact, String before, String after) implements Part {}

    /** As a {@link Token}, for the value of a public variable. */
    public record Variable(String name, String before, String after) implements Part {}

    /** A column of {@code group_by.message}, in an output that has {@code set}. */
    public record ColumnToken(String name) implements Part {}

    /** What a job knows and the plan does not. */
    public enum Fact {
        INPUT_STEM,
        INPUT_NAME,
        START_TIME,
        JOB_ID
    }

    public static PathTemplate literal(String path) {
        return new PathTemplate(path, List.of(new Text(path)));
    }

    /** Whether the output makes one file for each file of its one source. */
    public boolean isPerInputFile() {
        return parts.stream().anyMatch(part -> part instanceof Token token
                && (token.fact() == Fact.INPUT_STEM || token.fact() == Fact.INPUT_NAME));
    }

    /** Those that its tokens name. With any, the output makes a file for each of their values. */
    public List<String> columns() {
        return parts.stream().flatMap(part -> part instanceof ColumnToken token ? Stream.of(token.name()) : Stream.of())
                .toList();
    }

    /**
     * @param inputFile the upload's name; only read if the path {@linkplain #isPerInputFile is per input file}
     * @throws BadFile if that name makes the path a forbidden one
     */
    public String render(String jobId, Instant startedAt, String inputFile, Map<String, Value> variables) {
        return render(jobId, startedAt, inputFile, variables, Map.of());
    }

    /**
     * The same, with the values of its {@link #columns()}.
     *
     * @throws RecordFailure if those make the path a forbidden one
     */
    public String render(String jobId, Instant startedAt, String inputFile, Map<String, Value> variables,
            Map<String, Value> columns) {
        String path = fill(jobId, startedAt, inputFile, textsOf(variables),
                name -> asName(name, columns.getOrDefault(name, Value.NULL)));
        Optional<String> fault = UserPaths.fault(path);
        if (fault.isPresent() && !columns.isEmpty()) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD,
                    "`%s` becomes %s, which %s".formatted(text, ValueText.quote(path), fault.get()));
        }
        if (fault.isPresent()) {
            throw new BadFile("`%s` becomes `%s`, which %s; upload the input under another name"
                    .formatted(text, path, fault.get()));
        }
        return path;
    }

    /** The path in some job. Templates with the same sample would clash in every job. */
    public String sample() {
        return sample(name -> "{var:" + name + "}");
    }

    /** Why these values of its variables make the path a forbidden one, as the rest of a sentence about it. */
    public Optional<String> faultWith(Map<String, Value> variables) {
        return faultOf(sample(textsOf(variables)));
    }

    static Optional<String> faultOf(String path) {
        String name = UserPaths.fileName(path);
        return UserPaths.fault(path)
                .or(() -> Optional.of("has no file name").filter(unused -> name.isEmpty() || name.equals(".")));
    }

    private String sample(UnaryOperator<String> variables) {
        return fill("{execution_id}", Instant.EPOCH, "{source_file}.{ext}", variables, name -> "{column:" + name + "}");
    }

    private static UnaryOperator<String> textsOf(Map<String, Value> variables) {
        return name -> ValueText.of(Objects.requireNonNull(variables.get(name)));
    }

    private static String asName(String column, Value value) {
        String name = ValueText.of(value);
        if (name.isEmpty() || name.equals(".") || name.contains("..") || StringUtils.containsAny(name, '/', '\\')) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD, "`{column:%s}` in `path` cannot be %s"
                    .formatted(column, name.isEmpty() ? "empty" : ValueText.quote(name) + ", which is no file's name"))
                    .inField(column)
                    .withValue(value);
        }
        return name;
    }

    private String fill(String jobId, Instant startedAt, String inputFile, UnaryOperator<String> variables,
            UnaryOperator<String> columns) {
        StringBuilder path = new StringBuilder();
        for (Part part : parts) {
            path.append(switch (part) {
                case Text known -> known.text();
                case ColumnToken column -> columns.apply(column.name());
                case Token token -> between(token.before(), value(token, jobId, startedAt, inputFile), token.after());
                case Variable named -> between(named.before(), variables.apply(named.name()), named.after());
            });
        }
        return path.toString();
    }

    private static String value(Token token, String jobId, Instant startedAt, String inputFile) {
        return switch (token.fact()) {
            case INPUT_STEM -> UserPaths.stem(inputFile);
            case INPUT_NAME -> UserPaths.fileName(inputFile);
            case START_TIME -> TIMESTAMP.format(startedAt);
            case JOB_ID -> jobId;
        };
    }

    static String between(String before, String value, String after) {
        return value.isEmpty() ? "" : before + value + after;
    }
}
