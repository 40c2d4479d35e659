package dev.clinker.draft;

import dev.clinker.plan.path.UserPaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes proposals as YAML. Whatever a file's names hold, they stay inside their scalar or their comment. */
final class ProposalText {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null|true|false)$)[A-Za-z_][\\w./-]*+");
    private static final Pattern SPECIAL_IN_GLOB = Pattern.compile("[^\\p{L}\\p{N} _-]");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");
    private static final String OUTPUT = "result";
    /** The output's name, and the parts of a job's form that are not sources. */
    private static final Set<String> TAKEN = Set.of(OUTPUT, "pipeline", "files", "vars");
    /** The Latin letters that are not another with an accent. */
    private static final String[] UNACCENTED = {"ß", "æ", "œ", "ø", "ð", "þ", "ı"};
    private static final String[] SPELLED_OUT = {"ss", "ae", "oe", "o", "d", "th", "i"};
    private static final int LONGEST_NAME = 40;
    private static final int LONGEST_COMMENT = 400;

    private final StringBuilder text = new StringBuilder();

    private ProposalText() {}

    /**
     * A source, its output and its files.
     *
     * @param unread files that it picks only to leave them out, since every upload must be picked
     */
    record Branch(Proposal proposal, List<String> files, List<String> unread) {}

    /** Enough to compile the source. */
    static String forTrial(Proposal proposal) {
        return of("sample", List.of(new Branch(proposal, List.of("sample"), List.of())));
    }

    /** @param uploadName of the file or the zip that the branches read */
    static String of(String uploadName, List<Branch> branches) {
        String pipeline = nodeName(UserPaths.fileName(uploadName));
        ProposalText yaml = new ProposalText();
        Map<String, Branch> sources = branches.size() == 1 ? Map.of(pipeline, branches.getFirst()) : named(branches);
        sources.forEach((name, branch) -> branch.proposal().findings
                .forEach(finding -> yaml.comment(0, sources.size() == 1 ? finding : name + ": " + finding)));
        yaml.line(0, "pipeline:");
        yaml.line(1, "name: " + flow(pipeline));
        if (branches.stream().anyMatch(branch -> branch.proposal().rejectsRecords)) {
            yaml.line(0, "error_handling:");
            yaml.line(1, "strategy: continue" + remark("bad records go to the job's rejects, and the rest is written"));
        }
        yaml.line(0, "nodes:");
        sources.forEach((name, branch) -> {
            yaml.source(branch, name);
            yaml.output(branch.proposal(), sources.size() == 1 ? OUTPUT : name + "_" + OUTPUT, name);
        });
        return yaml.text.toString();
    }

    private static Map<String, Branch> named(List<Branch> branches) {
        Map<String, Branch> sources = new LinkedHashMap<>();
        for (Branch branch : branches) {
            String stem = nodeName(UserPaths.fileName(branch.files().getFirst()));
            String name = stem;
            for (int number = 2; sources.containsKey(name) || name.endsWith("_" + OUTPUT); number++) {
                name = stem + "_" + number;
            }
            sources.put(name, branch);
        }
        return sources;
    }

    private void matcher(Branch branch) {
        List<String> names = Stream.concat(branch.files().stream(), branch.unread().stream())
                .map(UserPaths::fileName)
                .distinct()
                .toList();
        List<String> paths = names.stream().map(ProposalText::pathOf).toList();
        if (paths.contains("")) {
            line(3, "glob: " + flow(names.size() == 1 ? globOf(names.getFirst()) : "*"));
        } else if (paths.size() == 1) {
            line(3, "path: " + flow(paths.getFirst()));
        } else {
            line(3, "paths: " + flow(paths));
        }
        if (!branch.unread().isEmpty()) {
            List<String> globs = branch.unread().stream().map(UserPaths::fileName).map(ProposalText::globOf).toList();
            line(3, "exclude: " + flow(globs) + remark("CHECK: nothing could be drafted for these"));
        }
    }

    /** Empty if no path may have this name. */
    private static String pathOf(String file) {
        return UserPaths.fault(file).isEmpty() ? file : "";
    }

    private static String globOf(String file) {
        if (file.isEmpty() || file.length() > UserPaths.MAX_LENGTH) {
            return "*";
        }
        String extension = UserPaths.extension(file);
        String stem = SPECIAL_IN_GLOB.matcher(UserPaths.stem(file)).replaceAll("?");
        return extension.isEmpty() ? stem + "*" : stem + "." + SPECIAL_IN_GLOB.matcher(extension).replaceAll("?");
    }

    private void source(Branch branch, String name) {
        Proposal proposal = branch.proposal();
        line(1, "- type: source");
        line(2, "name: " + flow(name));
        line(2, "config:");
        line(3, "type: " + proposal.type);
        matcher(branch);
        if (!proposal.options.isEmpty()) {
            line(3, "options:");
            proposal.options.forEach(option -> setting(4, option));
        }
        proposal.keys.forEach(key -> setting(3, key));
        line(3, proposal.columns.isEmpty() ? "schema: {generated: {}}" : "schema:");
        for (ProposedColumn column : proposal.columns) {
            line(4, "- " + flow(column.forSource()) + remark(column.typing().comment()));
        }
        proposal.remarks.forEach(remark -> comment(3, remark));
    }

    private void output(Proposal proposal, String name, String source) {
        line(1, "- type: output");
        line(2, "name: " + name);
        line(2, "input: " + flow(source));
        line(2, "config:");
        proposal.output.forEach((key, value) -> line(3, key + ": " + flow(value)));
        List<ProposedColumn> spelled = proposal.columns.stream()
                .filter(column -> !column.typing().format().isEmpty())
                .toList();
        if (!spelled.isEmpty()) {
            line(3, "schema:" + remark("writes these dates as the sample spells them"));
            spelled.forEach(column -> line(4, "- " + flow(column.forOutput())));
        }
    }

    private void setting(int depth, Proposal.Setting setting) {
        line(depth, setting.key() + ": " + flow(setting.value()) + remark(setting.comment()));
    }

    private void comment(int depth, String comment) {
        line(depth, "# " + printable(comment));
    }

    private void line(int depth, String content) {
        text.repeat("  ", depth).append(content).append('\n');
    }

    private static String remark(String comment) {
        return comment.isEmpty() ? "" : "  # " + printable(comment);
    }

    private static String printable(String comment) {
        return UNPRINTABLE.matcher(StringUtils.abbreviate(comment, LONGEST_COMMENT)).replaceAll("?");
    }

    private static String nodeName(String file) {
        String letters = StringUtils.stripAccents(StringUtils.substringBefore(file, '.')).toLowerCase(Locale.ROOT);
        String words = StringUtils.replaceEach(letters, UNACCENTED, SPELLED_OUT).replaceAll("[^a-z0-9]+", "_");
        String name = StringUtils.strip(StringUtils.left(words, LONGEST_NAME), "_");
        if (name.isEmpty()) {
            return "sample";
        }
        return Character.isDigit(name.charAt(0)) || TAKEN.contains(name) ? "sample_" + name : name;
    }

    private static String flow(Object value) {
        return switch (value) {
            case String scalar -> PLAIN.matcher(scalar).matches() ? scalar : quoted(scalar);
            case List<?> items -> items.stream().map(ProposalText::flow).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> entries -> entries.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    /** A dollar sign is doubled because a pipeline's values halve it. */
    private static String quoted(String scalar) {
        String escaped = scalar.replace("\\", "\\\\").replace("\"", "\\\"").replace("$", "$$");
        return '"' + UNPRINTABLE.matcher(escaped)
                .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().codePointAt(0)))) + '"';
    }

    private static String escape(int codePoint) {
        return switch (codePoint) {
            case '\t' -> "\\t";
            case '\n' -> "\\n";
            default -> (Character.isBmpCodePoint(codePoint) ? "\\u%04X" : "\\U%08X").formatted(codePoint);
        };
    }
}
