package dev.clinker.format.json;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.RawValue;
import dev.clinker.format.document.Outline;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Document;
import dev.clinker.record.JsonSyntax;
import dev.clinker.record.JsonValues;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;

/** Finds a file's sections before its rows are read. It keeps only their fields, and stops once it has them all. */
final class JsonSections {
    private final JsonTokens tokens;
    private final Outline outline;
    private final Set<Outline.Place> entered = new HashSet<>();
    private final SequencedMap<String, Value> found = new LinkedHashMap<>();
    private int sitesRead;

    private JsonSections(JsonTokens tokens, Outline outline) {
        this.tokens = tokens;
        this.outline = outline;
    }

    /** The keys and indexes of an RFC 6901 pointer. */
    static Optional<List<String>> steps(Spanned<String> pointer, Diagnostics diagnostics) {
        String text = pointer.value();
        List<String> parts = List.of(text.split("/", -1));
        if (!parts.getFirst().isEmpty() || text.replace("~0", "").replace("~1", "").contains("~")) {
            diagnostics.error(Code.INVALID_VALUE, pointer.span(), "`" + text + "` is no `json_pointer`")
                    .help("put `/` before each key, as in `/meta/run`; within a key, `~1` is `/` and `~0` is `~`");
            return Optional.empty();
        }
        if (parts.size() - 1 > JsonValues.MAX_DEPTH) {
            diagnostics.error(Code.TOO_LARGE, pointer.span(),
                    "a `json_pointer` has more than " + JsonValues.MAX_DEPTH + " steps");
            return Optional.empty();
        }
        return Optional.of(parts.stream().skip(1).map(step -> step.replace("~1", "/").replace("~0", "~")).toList());
    }

    /** Takes over {@code text}. Pointers start at its first value. */
    static Document find(TextInput text, Outline outline) throws IOException {
        try (JsonTokens tokens = new JsonTokens(text, "")) {
            JsonSections sections = new JsonSections(tokens, outline);
            sections.walk(outline.root());
            return new Document(0, 0, new MapValue(sections.found));
        } catch (JacksonIOException unreadable) {
            throw unreadable.getCause();
        }
    }

    private void walk(Outline.Place root) {
        try {
            JsonToken first = tokens.next();
            if (first != null) {
                visit(first, root);
            }
        } catch (JacksonIOException unreadable) {
            throw unreadable;
        } catch (JacksonException malformed) {
            TokenStreamLocation place = malformed.getLocation();
            throw DocumentRecords.malformed(place == null ? tokens.place() : place, JsonSyntax.cause(malformed));
        }
    }

    /** Moves to the last token of the value that starts at {@code first}, unless all is found before. */
    private void visit(JsonToken first, Outline.Place place) {
        if (first == JsonToken.START_OBJECT) {
            visitObject(place);
        } else if (place.section() != null && first != JsonToken.VALUE_NULL) {
            throw bad("the `json_pointer` of section `%s` leads to %s, not an object"
                    .formatted(place.section(), JsonTrees.describe(first)));
        } else if (first == JsonToken.START_ARRAY) {
            visitArray(place);
        }
    }

    private void visitObject(Outline.Place place) {
        Outline.Match match = place.section() == null ? null : outline.new Match(place, line());
        if (match != null && !entered.add(place)) {
            throw bad("the object of section `%s` stands more than once".formatted(place.section()));
        }
        while (!isComplete() && tokens.next() != JsonToken.END_OBJECT) {
            String key = tokens.key();
            JsonToken first = Objects.requireNonNull(tokens.next());
            if (match != null && place.wants(key)) {
                match.put(key, scalar(first, key, place), line());
            }
            visitOrSkip(first, place.step(key));
        }
        if (match != null) {
            match.convert(found::put);
            sitesRead++;
        }
    }

    private boolean isComplete() {
        return sitesRead == outline.sites();
    }

    private void visitArray(Outline.Place place) {
        for (long index = 0; !isComplete(); index++) {
            JsonToken first = Objects.requireNonNull(tokens.next());
            if (first == JsonToken.END_ARRAY) {
                return;
            }
            visitOrSkip(first, place.step(Long.toString(index)));
        }
    }

    private void visitOrSkip(JsonToken first, Outline.@Nullable Place place) {
        if (place == null) {
            tokens.skipValue();
        } else {
            visit(first, place);
        }
    }

    private RawValue scalar(JsonToken token, String field, Outline.Place place) {
        String subject = "field `%s` of section `%s`".formatted(field, place.section());
        if (token.isStructStart()) {
            throw bad(subject + " is " + JsonTrees.describe(token) + ", but a field holds one value");
        }
        try {
            return tokens.scalar().raw();
        } catch (RecordFailure failure) {
            throw bad(subject + ": " + failure.message());
        }
    }

    private long line() {
        return tokens.place().getLineNr();
    }

    private BadFile bad(String problem) {
        return new BadFile("line " + line() + ": " + problem, line());
    }
}
