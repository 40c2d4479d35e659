package dev.clinker.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.JsonSyntax;
import dev.clinker.record.RecordFailure;
import java.io.InputStreamReader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/** The tokens of a file of any size, none of them longer than a record may be. Throws Jackson's exceptions. */
final class JsonTokens implements AutoCloseable {
    private final RecordMeter meter;
    private final JsonParser parser;

    /** Takes over {@code text}. The advice is for a record that is too large. */
    JsonTokens(TextInput text, String advice) {
        meter = new RecordMeter(text.resources().recordSize(), advice);
        parser = JsonSyntax.parser(new InputStreamReader(meter.metering(text.checkedStream()), UTF_8));
    }

    /** Null at the end of the file. */
    @Nullable
    JsonToken next() {
        meter.restart(parser.currentLocation().getLineNr());
        return parser.nextToken();
    }

    /** The key that was last read. */
    String key() {
        return parser.getString();
    }

    /** How many containers are open. */
    int depth() {
        return parser.streamReadContext().getNestingDepth();
    }

    /** Where the current token starts. */
    TokenStreamLocation place() {
        return parser.currentTokenLocation();
    }

    /** Moves to the last token of the value that starts at the current one, keeping none of it. */
    void skipValue() {
        int outside = parser.currentToken().isStructStart() ? depth() - 1 : depth();
        while (depth() > outside) {
            next();
        }
    }

    /** @throws RecordFailure if the current token, which opens no container, holds no value that a row could have */
    Node scalar() {
        return JsonTrees.readScalar(parser, meter);
    }

    /** Reads the value that starts at the current token as a record. */
    Tree record() {
        TokenStreamLocation start = place();
        Tree tree = JsonTrees.read(parser, meter, start.getLineNr());
        meter.checkLength(parser.currentLocation().getCharOffset() - start.getCharOffset());
        return tree;
    }

    @Override
    public void close() {
        parser.close();
    }
}
