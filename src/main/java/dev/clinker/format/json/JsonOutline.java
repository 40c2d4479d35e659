package dev.clinker.format.json;

import dev.clinker.format.ReadContext;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.text.TextInput;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/**
 * Where a file seems to keep its records, for drafting a pipeline. A job never asks.
 *
 * @param recordPath the keys to the array with the most objects, in a file that is one object; else empty
 * @param leavesOut whether the file holds values outside that array
 */
public record JsonOutline(List<String> recordPath, boolean leavesOut) {
    private static final JsonOutline NO_WRAPPER = new JsonOutline(List.of(), false);

    /** Looks at a bounded number of tokens. A fault in the grammar is left for the reading to report. */
    public static JsonOutline of(ReadContext context, @Nullable Charset encoding) throws IOException {
        try (JsonTokens tokens = new JsonTokens(TextInput.open(context, encoding), "")) {
            return tokens.next() == JsonToken.START_OBJECT ? new Search(tokens).outline() : NO_WRAPPER;
        } catch (JacksonException malformed) {
            return NO_WRAPPER;
        }
    }

    /** The records, as a source with this {@code record_path} finds them. */
    public TreeSource records(ReadContext context, @Nullable Charset encoding) throws IOException {
        Arrangement arrangement = recordPath.isEmpty()
                ? Arrangement.of(TextInput.open(context, encoding))
                : Arrangement.ARRAY;
        TextInput text = TextInput.open(context, encoding);
        return arrangement == Arrangement.LINES
                ? new LineRecords(text)
                : new DocumentRecords(text, arrangement, recordPath);
    }

    private static final class Search {
        private static final int MOST_TOKENS = 1_000_000;
        private static final int LONGEST_PATH = 8;

        private final JsonTokens tokens;
        private final List<String> path = new ArrayList<>();
        private List<String> best = List.of();
        private int mostObjects;
        private int values;
        private int tokensLeft = MOST_TOKENS;

        Search(JsonTokens tokens) {
            this.tokens = tokens;
        }

        JsonOutline outline() {
            searchObject();
            boolean moreRecordsFollow = next() != null;
            return moreRecordsFollow || best.isEmpty() ? NO_WRAPPER : new JsonOutline(best, values > 1);
        }

        private void searchObject() {
            while (next() == JsonToken.PROPERTY_NAME) {
                String key = tokens.key();
                boolean nameable = !key.isEmpty() && !key.contains(".") && path.size() < LONGEST_PATH;
                int outside = tokens.depth();
                JsonToken value = next();
                path.add(key);
                if (nameable && value == JsonToken.START_OBJECT) {
                    searchObject();
                } else {
                    int objects = skipCountingObjects(outside);
                    if (nameable && objects > mostObjects) {
                        mostObjects = objects;
                        best = List.copyOf(path);
                    }
                }
                path.removeLast();
            }
        }

        private int skipCountingObjects(int outside) {
            values++;
            int objects = 0;
            while (tokens.depth() > outside && tokensLeft > 0) {
                if (next() == JsonToken.START_OBJECT && tokens.depth() == outside + 2) {
                    objects++;
                }
            }
            return objects;
        }

        private @Nullable JsonToken next() {
            return tokensLeft-- > 0 ? tokens.next() : null;
        }
    }
}
