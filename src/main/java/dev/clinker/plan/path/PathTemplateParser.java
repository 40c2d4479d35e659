package dev.clinker.plan.path;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.safere.Matcher;
import org.safere.Pattern;

/** Reads the tokens in an output's {@code path}, and fills in those that the plan knows. */
public final class PathTemplateParser {
    private static final Pattern PIECE = Pattern.compile("\\{\\{|\\}\\}|\\{[^{}]*\\}|[{}]|[^{}]+");
    private static final List<String> TOKENS = List.of("source_file", "source_path", "source_name", "timestamp",
            "execution_id", "batch_id", "channel", "n", "var");

    private final Span span;
    private final Map<String, String> sourceNames;
    private final Set<String> variables;
    private final Diagnostics diagnostics;

    private PathTemplateParser(Span span, Map<String, String> sourceNames, Set<String> variables,
            Diagnostics diagnostics) {
        this.span = span;
        this.sourceNames = sourceNames;
        this.variables = variables;
        this.diagnostics = diagnostics;
    }

    /**
     * @param sourceNames what {@code source_name} gives for each source node, in the order that they are listed
     * @param variables the names of those that are public
     */
    public static Optional<PathTemplate> parse(Spanned<String> written, Map<String, String> sourceNames,
            Set<String> variables, Diagnostics diagnostics) {
        return UserPaths.check(written, diagnostics)
                .flatMap(new PathTemplateParser(written.span(), sourceNames, variables, diagnostics)::template);
    }

    private Optional<PathTemplate> template(String path) {
        int errors = diagnostics.errorCount();
        List<PathTemplate.Part> parts = new ArrayList<>();
        Matcher pieces = PIECE.matcher(path);
        while (pieces.find()) {
            parts.add(part(pieces.group()));
        }
        if (diagnostics.errorCount() > errors) {
            return Optional.empty();
        }
        PathTemplate template = new PathTemplate(path, parts);
        Optional<String> fault = PathTemplate.faultOf(template.sample());
        fault.ifPresent(reason -> diagnostics.error(Code.FORBIDDEN_PATH, span,
                "with its tokens filled in, the path `%s` %s".formatted(path, reason)));
        return fault.isPresent() ? Optional.empty() : Optional.of(template);
    }

    private PathTemplate.Part part(String piece) {
        return switch (piece) {
            case "{{", "}}" -> new PathTemplate.Text(piece.substring(1));
            case "{", "}" -> malformed("a `%s` in `path` has no partner".formatted(piece));
            default -> piece.startsWith("{") ? token(piece) : new PathTemplate.Text(piece);
        };
    }

    private PathTemplate.Part token(String piece) {
        List<String> words = List.of(piece.substring(1, piece.length() - 1).split(":", -1));
        String name = words.getFirst();
        if (name.equals("var")) {
            return variable(words.subList(1, words.size()), piece);
        }
        if (name.equals("column")) {
            return words.size() > 1
                    ? new PathTemplate.ColumnToken(String.join(":", words.subList(1, words.size())))
                    : malformed("`{column}` in `path` names no column, as `{column:invoice}` does");
        }
        boolean namesSource = name.equals("source_name") && words.size() % 2 == 0;
        List<String> around = words.subList(namesSource ? 2 : 1, words.size());
        if (TOKENS.contains(name) && !around.isEmpty() && around.size() != 2) {
            return malformed("`%s` in `path` is not a token".formatted(piece));
        }
        String before = around.isEmpty() ? "" : around.getFirst();
        String after = around.isEmpty() ? "" : around.getLast();
        return switch (name) {
            case "source_file" -> new PathTemplate.Token(PathTemplate.Fact.INPUT_STEM, before, after);
            case "source_path" -> new PathTemplate.Token(PathTemplate.Fact.INPUT_NAME, before, after);
            case "timestamp" -> new PathTemplate.Token(PathTemplate.Fact.START_TIME, before, after);
            case "execution_id", "batch_id" -> new PathTemplate.Token(PathTemplate.Fact.JOB_ID, before, after);
            case "source_name" -> new PathTemplate.Text(
                    PathTemplate.between(before, namesSource ? sourceName(words.get(1)) : firstSourceName(), after));
            case "channel", "n" -> new PathTemplate.Text("");
            default -> unknown(name);
        };
    }

    /** @param words a name, and perhaps the texts before and after */
    private PathTemplate.Part variable(List<String> words, String piece) {
        if (words.size() != 1 && words.size() != 3) {
            return malformed("`%s` in `path` is not `{var:NAME}`".formatted(piece));
        }
        String name = words.getFirst();
        if (!variables.contains(name)) {
            diagnostics.error(Code.INVALID_VALUE, span, "`path` names `%s`, which is not a public variable"
                    .formatted(name))
                    .help("a path is shown with the job, so declare it in `pipeline.vars` with `public: true`")
                    .suggest(name, variables);
        }
        return words.size() == 1
                ? new PathTemplate.Variable(name, "", "")
                : new PathTemplate.Variable(name, words.get(1), words.get(2));
    }

    private String firstSourceName() {
        return sourceNames.values().stream().findFirst().orElse("source");
    }

    private String sourceName(String node) {
        if (!sourceNames.containsKey(node)) {
            diagnostics.error(Code.UNKNOWN_NODE, span, "`path` names `%s`, which is not a source".formatted(node))
                    .suggest(node, sourceNames.keySet());
        }
        return sourceNames.getOrDefault(node, node);
    }

    private PathTemplate.Part unknown(String name) {
        if (name.equals("pipeline_hash")) {
            diagnostics.error(Code.NOT_SUPPORTED, span, "the token `{pipeline_hash}` in `path` is not supported")
                    .help("`{execution_id}` tells one job's files from another's");
        } else {
            diagnostics.error(Code.INVALID_VALUE, span, "unknown token `{%s}` in `path`".formatted(name))
                    .help("the tokens are " + Suggestions.list(TOKENS))
                    .suggest(name, TOKENS);
        }
        return new PathTemplate.Text("");
    }

    private PathTemplate.Part malformed(String message) {
        diagnostics.error(Code.INVALID_VALUE, span, message)
                .help("write a token as `{TOKEN}` or `{TOKEN:BEFORE:AFTER}`, and a brace as `{{` or `}}`");
        return new PathTemplate.Text("");
    }
}
