package dev.clinker.format.json;

import dev.clinker.format.BadFile;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.JsonSyntax;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;

/** The records of a file that is parsed as a whole, so that any fault in its grammar makes it a bad file. */
final class DocumentRecords implements TreeSource {
    private static final int MAX_LISTED_KEYS = 20;
    private static final String MAYBE_LINES = " (if each line is a record, `format: ndjson` reads past a bad one)";

    private final JsonTokens tokens;
    private final Arrangement arrangement;
    private final List<String> path;
    private boolean started;
    private boolean ended;

    /** @param path the keys from the root to the array, if the arrangement is that */
    DocumentRecords(TextInput text, Arrangement arrangement, List<String> path) {
        this.tokens = new JsonTokens(text, "");
        this.arrangement = arrangement;
        this.path = path;
    }

    @Override
    public @Nullable Tree next() throws IOException {
        try {
            return arrangement == Arrangement.ARRAY ? nextItem() : nextInSequence();
        } catch (JacksonIOException unreadable) {
            throw unreadable.getCause();
        } catch (JacksonException malformed) {
            TokenStreamLocation place = malformed.getLocation();
            String advice = arrangement == Arrangement.SEQUENCE && !started ? MAYBE_LINES : "";
            throw malformed(place == null ? tokens.place() : place, JsonSyntax.cause(malformed) + advice);
        }
    }

    @Override
    public void close() {
        tokens.close();
    }

    private @Nullable Tree nextInSequence() {
        Tree tree = tokens.next() == null ? null : tokens.record();
        started = true;
        return tree;
    }

    private @Nullable Tree nextItem() {
        if (!started) {
            started = true;
            enterArray();
        }
        if (!ended && tokens.next() == JsonToken.END_ARRAY) {
            ended = true;
            leaveDocument();
        }
        return ended ? null : tokens.record();
    }

    private void enterArray() {
        JsonToken token = tokens.next();
        if (token == null) {
            throw new BadFile("the file is empty, but must hold " + (path.isEmpty() ? "an array" : quotedPath()));
        }
        for (int step = 0; step < path.size(); step++) {
            if (token != JsonToken.START_OBJECT) {
                throw noArray(placeOf(step) + " is " + JsonTrees.describe(token) + ", not an object");
            }
            token = enterKey(step);
        }
        if (token != JsonToken.START_ARRAY) {
            throw path.isEmpty()
                    ? notAnArray(token)
                    : noArray(placeOf(path.size()) + " is " + JsonTrees.describe(token));
        }
    }

    /** Moves to the value of the step's key in the current object, and gives its first token. */
    private JsonToken enterKey(int step) {
        String wanted = path.get(step);
        List<String> others = new ArrayList<>();
        while (tokens.next() != JsonToken.END_OBJECT) {
            String key = tokens.key();
            JsonToken value = tokens.next();
            if (value != null && key.equals(wanted)) {
                return value;
            }
            if (others.size() < MAX_LISTED_KEYS) {
                others.add(ValueText.quote(key));
            }
            tokens.skipValue();
        }
        String keys = others.isEmpty() ? "" : "; its keys include " + String.join(", ", others);
        throw noArray(placeOf(step) + " has no key `" + wanted + "`" + keys);
    }

    private void leaveDocument() {
        for (String entered : path.reversed()) {
            while (tokens.next() != JsonToken.END_OBJECT) {
                if (tokens.key().equals(entered)) {
                    throw malformed(tokens.place(), "the key `" + entered + "` of " + quotedPath() + " stands twice");
                }
                tokens.next();
                tokens.skipValue();
            }
        }
        if (tokens.next() != null) {
            throw malformed(tokens.place(), "text follows the end of the document");
        }
    }

    private String quotedPath() {
        return "`record_path` `" + String.join(".", path) + "`";
    }

    private String placeOf(int steps) {
        return steps == 0 ? "the document" : "`" + String.join(".", path.subList(0, steps)) + "`";
    }

    private BadFile noArray(String why) {
        return new BadFile(quotedPath() + " leads to no array: " + why);
    }

    private static BadFile notAnArray(JsonToken found) {
        String help = found == JsonToken.START_OBJECT
                ? "; leave out `format` if each object is a record, or name the array inside it with `record_path`"
                : "";
        return new BadFile("the file starts with " + JsonTrees.describe(found) + ", not an array of records" + help);
    }

    static BadFile malformed(TokenStreamLocation place, String cause) {
        return new BadFile("malformed JSON at line " + place.getLineNr() + ", column " + place.getColumnNr() + ": "
                + cause, place.getLineNr());
    }
}
