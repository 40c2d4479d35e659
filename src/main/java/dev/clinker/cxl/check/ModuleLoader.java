package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Parser;
import dev.clinker.cxl.syntax.Script;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the uploads that {@code use} names, and reads and checks each once. */
final class ModuleLoader {
    private static final int MAX_FILES = 64;
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_TOTAL_BYTES = 16 << 20;
    private static final int MAX_DEPTH = 32;
    private static final String EXTENSION = ".cxl";

    private final Map<String, ? extends SourceText> uploads;
    private final List<String> rulesPath;
    private final Parser parser;
    private final CompileBudget budget;
    private final Map<String, List<String>> uploadsByFileName;
    private final Map<String, Loaded> loaded = new LinkedHashMap<>();
    private final List<String> loading = new ArrayList<>();
    private long totalBytes;

    /** @param height the longest chain of imports that starts with it */
    private record Loaded(ModuleFile module, int height) {}

    ModuleLoader(Map<String, ? extends SourceText> uploads, String rulesPath, Parser parser, CompileBudget budget) {
        this.uploads = uploads;
        this.rulesPath = segments(rulesPath);
        this.parser = parser;
        this.budget = budget;
        this.uploadsByFileName = uploads.keySet().stream()
                .filter(name -> name.endsWith(EXTENSION))
                .sorted()
                .collect(Collectors.groupingBy(name -> segments(name).getLast(), TreeMap::new, Collectors.toList()));
    }

    Set<String> files() {
        return Collections.unmodifiableSet(loaded.keySet());
    }

    Imports load(List<Script.Use> uses, Diagnostics diagnostics) {
        Imports imports = new Imports();
        loadInto(imports, uses, diagnostics);
        return imports;
    }

    /** Gives the longest chain of imports among them. */
    private int loadInto(Imports imports, List<Script.Use> uses, Diagnostics diagnostics) {
        int height = 0;
        for (Script.Use use : uses) {
            if (use.path().isEmpty()) {
                imports.markUncertain();
                continue;
            }
            Loaded found = pick(use, diagnostics).flatMap(upload -> load(upload, use, diagnostics))
                    .orElse(new Loaded(ModuleFile.UNAVAILABLE, 0));
            height = Math.max(height, found.height());
            if (!imports.add(use.alias(), found.module())) {
                diagnostics.error(Code.DUPLICATE_NAME, use.span(), "`" + use.alias() + "` already names a module")
                        .help("give this one another name with `as`");
                imports.markUncertain();
            }
        }
        return height;
    }

    private Optional<String> pick(Script.Use use, Diagnostics diagnostics) {
        String file = use.path().getLast() + EXTENSION;
        List<String> candidates = uploadsByFileName.getOrDefault(file, List.of());
        if (candidates.isEmpty()) {
            diagnostics.error(Code.MISSING_FILE, use.span(), "the module `" + file + "` was not uploaded")
                    .help("send it in a part named `files`")
                    .suggest(file, budget.candidates(() -> uploadsByFileName.keySet().stream()));
            return Optional.empty();
        }
        List<String> folders = use.path().subList(0, use.path().size() - 1);
        List<String> underRules = Stream.concat(rulesPath.stream(), folders.stream()).toList();
        List<List<String>> choices = List.of(
                candidates,
                candidates.stream().filter(name -> folders(name).equals(underRules)).toList(),
                candidates.stream().filter(name -> folders(name).equals(folders)).toList(),
                candidates.stream().filter(name -> endsWith(folders(name), folders)).toList());
        Optional<String> only = choices.stream().filter(choice -> choice.size() == 1).map(List::getFirst).findFirst();
        if (only.isEmpty()) {
            diagnostics.error(Code.MISSING_FILE, use.span(),
                    "`" + String.join(".", use.path()) + "` could mean any of " + Suggestions.list(candidates))
                    .help("name its folders under `pipeline.rules_path`, as in `use tax.rates`");
        }
        return only;
    }

    private Optional<Loaded> load(String upload, Script.Use use, Diagnostics diagnostics) {
        if (loading.contains(upload)) {
            List<String> cycle = loading.subList(loading.indexOf(upload), loading.size());
            diagnostics.error(Code.CYCLE, use.span(), "the imports of " + Suggestions.list(cycle) + " form a cycle");
            return Optional.empty();
        }
        Loaded known = loaded.get(upload);
        if (loading.size() + (known == null ? 1 : known.height()) > MAX_DEPTH) {
            diagnostics.error(Code.INVALID_VALUE, use.span(),
                    "importing `" + upload + "` makes imports more than " + MAX_DEPTH + " deep");
            return Optional.empty();
        }
        if (known == null) {
            known = read(upload, use, diagnostics);
            loaded.put(upload, known);
        }
        return Optional.of(known);
    }

    private Loaded read(String upload, Script.Use use, Diagnostics diagnostics) {
        SourceText text = Objects.requireNonNull(uploads.get(upload));
        String excess = admit(text);
        if (excess != null) {
            diagnostics.error(Code.INVALID_VALUE, use.span(), "cannot import `" + upload + "`: " + excess);
            return new Loaded(ModuleFile.UNAVAILABLE, 0);
        }
        Script script = parser.module(text, diagnostics);
        Imports imports = new Imports();
        loading.add(upload);
        int height = 1 + loadInto(imports, script.uses(), diagnostics);
        loading.removeLast();
        Map<String, ModuleMember> members = declare(script, imports, diagnostics);
        ModuleFile module = new ModuleFile(upload, members, script.complete());
        imports.belongTo(module);
        members.values().forEach(member -> member.checkGenerally(0));
        return new Loaded(module, height);
    }

    /** Counts a module against the limits, and says which one it passes, if any. */
    private @Nullable String admit(SourceText text) {
        int bytes = text.text().getBytes(StandardCharsets.UTF_8).length;
        if (bytes > MAX_FILE_BYTES) {
            return "a module may be at most 1 MiB";
        }
        if (loaded.size() + loading.size() >= MAX_FILES) {
            return "a pipeline may use at most " + MAX_FILES + " modules";
        }
        totalBytes += bytes;
        return totalBytes > MAX_TOTAL_BYTES ? "modules may be at most 16 MiB in all" : null;
    }

    private Map<String, ModuleMember> declare(Script script, Imports imports, Diagnostics diagnostics) {
        reportRepeats(script.members().stream().map(Script.Member::name).toList(), "module", diagnostics);
        Map<String, ModuleMember> members = new LinkedHashMap<>();
        for (Script.Member member : script.members()) {
            reportRepeats(Objects.requireNonNullElse(member.parameters(), List.of()), "function", diagnostics);
            members.putIfAbsent(member.name().value(), new ModuleMember(member, imports, budget, diagnostics));
        }
        return members;
    }

    private static void reportRepeats(List<Spanned<String>> names, String within, Diagnostics diagnostics) {
        Map<String, Span> seen = new HashMap<>();
        for (Spanned<String> name : names) {
            Span first = seen.putIfAbsent(name.value(), name.span());
            if (first != null) {
                diagnostics.error(Code.DUPLICATE_NAME, name.span(),
                        "`" + name.value() + "` is declared twice in this " + within)
                        .related("first declared here", first);
            }
        }
    }

    private static boolean endsWith(List<String> path, List<String> tail) {
        return path.size() >= tail.size() && path.subList(path.size() - tail.size(), path.size()).equals(tail);
    }

    private static List<String> folders(String upload) {
        List<String> segments = segments(upload);
        return segments.subList(0, segments.size() - 1);
    }

    private static List<String> segments(String path) {
        return Stream.of(path.split("[/\\\\]")).filter(part -> !part.isEmpty() && !part.equals(".")).toList();
    }
}
