package dev.clinker.service.reference;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.FileText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.record.ValueText;
import dev.clinker.service.job.store.Delivery;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.storage.Store;
import dev.clinker.service.upload.Part;
import dev.clinker.service.web.Problem;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import dev.clinker.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;

/** Reads the parts {@code inputs} and {@code outputs}, as strictly as a pipeline. A mistake is a {@link Problem}. */
final class ReferenceSyntax {
    private static final int MISTAKES_LISTED = 10;

    private static final Shape<String> KEY_OR_PREFIX = Shapes.TEXT.refine(ReferenceSyntax::checkKey);

    private static final Keys PLACE = new Keys("a place in a store");
    private static final OptionalKey<String> STORE = PLACE.optional("store", Shapes.TEXT, "A store's name.");
    private static final OptionalKey<String> KEY = PLACE.optional("key", KEY_OR_PREFIX, "One object.");
    private static final OptionalKey<String> PREFIX = PLACE.optional("prefix", KEY_OR_PREFIX, "The start of keys.");

    private static final Keys INPUT = new Keys("an entry of `inputs`").include(PLACE);
    private static final OptionalKey<String> FILE = INPUT.optional("file",
            Shapes.TEXT.refine(ReferenceSyntax::checkDigest), "A stored file.");
    private static final OptionalKey<String> JOB = INPUT.optional("job", Shapes.TEXT, "An earlier job's id.");
    private static final OptionalKey<String> OUTPUT = INPUT.optional("output", Shapes.TEXT, "Its output.");
    private static final OptionalKey<String> REJECTS = INPUT.optional("rejects", Shapes.oneOf("allow"),
            "Takes the output of a job that rejected records.");
    private static final OptionalKey<String> NAME = INPUT.optional("name", Shapes.TEXT, "The file's name.");
    private static final List<OptionalKey<String>> INPUT_KEYS = List.of(FILE, JOB, OUTPUT, REJECTS, STORE, KEY, PREFIX,
            NAME);

    private static final Keys DELIVERY = new Keys("an entry of `outputs`").include(PLACE);
    private static final Key<Boolean> OVERWRITE = DELIVERY.withDefault("overwrite", Shapes.BOOL, false,
            "Whether an object may be replaced.");

    private static final Shape<MappingEntries<Items<Reference>>> INPUTS = Shapes
            .mapOf(Shapes.oneOrMore(INPUT.tryReadAs(ReferenceSyntax::reference)));
    private static final Shape<MappingEntries<Delivery>> OUTPUTS = Shapes
            .mapOf(DELIVERY.tryReadAs(ReferenceSyntax::delivery));

    private ReferenceSyntax() {}

    /** By the name of a source, or {@code files}. */
    static Map<String, List<Reference>> inputs(String text) {
        Map<String, List<Reference>> references = new LinkedHashMap<>();
        read(Part.INPUTS, text, INPUTS).forEach((name, items) -> references.put(name, items.values()));
        return references;
    }

    /** By the name of an output. */
    static Map<String, Delivery> outputs(String text) {
        return read(Part.OUTPUTS, text, OUTPUTS);
    }

    private static <T> Map<String, T> read(String part, String text, Shape<MappingEntries<T>> shape) {
        if (text.isBlank()) {
            return Map.of();
        }
        Diagnostics mistakes = new Diagnostics();
        Optional<MappingEntries<T>> entries = Yaml.parse(new FileText(part, text), mistakes)
                .flatMap(document -> shape.verbatim().read(part, document, mistakes));
        if (mistakes.errorCount() > 0) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, mistakes.sorted().stream()
                    .limit(MISTAKES_LISTED)
                    .map(mistake -> "at %d:%d of the part `%s`, %s%s".formatted(mistake.span().line(),
                            mistake.span().column(), part, mistake.message(),
                            mistake.help() == null ? "" : "; " + mistake.help()))
                    .collect(Collectors.joining("; ")));
        }
        return entries.orElseGet(MappingEntries::none).values();
    }

    private static Optional<Reference> reference(Fields fields) {
        if (fields.hasErrors()) {
            return Optional.empty();
        }
        Function<OptionalKey<String>, String> value = key -> fields.get(key).orElseThrow();
        if (hasOnly(fields, Set.of(FILE), Set.of(NAME))) {
            return Optional.of(new Reference.ToFile(value.apply(FILE), fields.get(NAME)));
        }
        if (hasOnly(fields, Set.of(JOB, OUTPUT), Set.of(REJECTS, NAME))) {
            return Optional.of(new Reference.ToJob(value.apply(JOB), value.apply(OUTPUT),
                    fields.get(REJECTS).isPresent(), fields.get(NAME)));
        }
        if (hasOnly(fields, Set.of(STORE, KEY), Set.of(NAME)) && namesObject(value.apply(KEY))) {
            return Optional.of(new Reference.ToObject(value.apply(STORE), value.apply(KEY), fields.get(NAME)));
        }
        if (hasOnly(fields, Set.of(STORE, PREFIX), Set.of())) {
            return Optional.of(new Reference.ToPrefix(value.apply(STORE), value.apply(PREFIX)));
        }
        return misshapen(fields, "`{file, name}`, `{job, output}`, `{store, key}` or, for a folder, `{store, prefix}`");
    }

    private static Optional<Delivery> delivery(Fields fields) {
        if (fields.hasErrors()) {
            return Optional.empty();
        }
        boolean isPrefix = hasOnly(fields, Set.of(STORE, PREFIX), Set.of());
        if (!isPrefix && !(hasOnly(fields, Set.of(STORE, KEY), Set.of())
                && namesObject(fields.get(KEY).orElseThrow()))) {
            return misshapen(fields, "`{store, key}` or, for a folder, `{store, prefix}`");
        }
        return Optional.of(new Delivery(fields.get(STORE).orElseThrow(),
                fields.get(isPrefix ? PREFIX : KEY).orElseThrow(), isPrefix, fields.get(OVERWRITE)));
    }

    private static boolean hasOnly(Fields fields, Set<OptionalKey<String>> needed, Set<OptionalKey<String>> allowed) {
        return INPUT_KEYS.stream()
                .allMatch(key -> allowed.contains(key) || needed.contains(key) == fields.get(key).isPresent());
    }

    private static boolean namesObject(String key) {
        return !UserPaths.fileName(key).isEmpty();
    }

    private static <T> Optional<T> misshapen(Fields fields, String forms) {
        fields.diagnostics().error(Code.INVALID_VALUE, fields.span(), "an entry must be " + forms);
        return Optional.empty();
    }

    private static Optional<String> checkKey(Spanned<String> key, Diagnostics diagnostics) {
        Optional<String> fault = Store.faultOf(key.value());
        fault.ifPresent(reason -> diagnostics.error(Code.FORBIDDEN_PATH, key.span(),
                "%s %s".formatted(ValueText.quote(key.value()), reason)));
        return Optional.of(key.value()).filter(any -> fault.isEmpty());
    }

    private static Optional<String> checkDigest(Spanned<String> written, Diagnostics diagnostics) {
        Optional<String> digest = Sha256.parse(written.value());
        if (digest.isEmpty()) {
            diagnostics.error(Code.INVALID_VALUE, written.span(), "a `file` is `sha256:` and 64 hexadecimal digits");
        }
        return digest;
    }

    /** One entry of the part {@code inputs}. */
    sealed interface Reference {

        /** @param name what the job calls the file, as for each kind; by default its own name */
        record ToFile(String sha256, Optional<String> name) implements Reference {}

        record ToJob(String id, String output, boolean allowsRejects, Optional<String> name) implements Reference {}

        record ToObject(String store, String key, Optional<String> name) implements Reference {}

        record ToPrefix(String store, String prefix) implements Reference {}
    }
}
