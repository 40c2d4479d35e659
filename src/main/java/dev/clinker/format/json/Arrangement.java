package dev.clinker.format.json;

import dev.clinker.format.text.TextInput;
import java.io.IOException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;

/** How a file holds its records. */
enum Arrangement {
    /** In one array, at the root or at the end of a path. */
    ARRAY,
    /** One a line. */
    LINES,
    /** One after another, over any number of lines. */
    SEQUENCE;

    private static final String MAYBE_A_WRAPPER = " (if it wraps an array of records, name that with `record_path`)";

    /** Looks at the start of the text, and closes it. A fault there is left for the reading itself to report. */
    static Arrangement of(TextInput text) throws IOException {
        try (JsonTokens tokens = new JsonTokens(text, MAYBE_A_WRAPPER)) {
            JsonToken first = tokens.next();
            if (first == null) {
                return LINES;
            }
            if (first != JsonToken.START_OBJECT) {
                return ARRAY;
            }
            return fillsItsLine(tokens) ? LINES : SEQUENCE;
        } catch (JacksonIOException unreadable) {
            throw unreadable.getCause();
        } catch (JacksonException malformed) {
            return SEQUENCE;
        }
    }

    private static boolean fillsItsLine(JsonTokens tokens) {
        int line = tokens.place().getLineNr();
        tokens.record();
        if (tokens.place().getLineNr() > line) {
            return false;
        }
        try {
            return tokens.next() == null || tokens.place().getLineNr() > line;
        } catch (JacksonException malformed) {
            return malformed.getLocation() != null && malformed.getLocation().getLineNr() > line;
        }
    }
}
