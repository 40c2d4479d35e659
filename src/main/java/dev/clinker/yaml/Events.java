package dev.clinker.yaml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Diagnostics.Report;
import dev.clinker.diagnostic.FileText;
import dev.clinker.diagnostic.Span;
import java.io.Reader;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.util.BufferRecycler;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLParser;

/** The events behind Jackson's YAML parser. Its tokens lose scalar styles, anchors and the bounds of documents. */
final class Events implements AutoCloseable {
    private static final EventFactory FACTORY = new EventFactory();
    private static final int NEXT_LINE = 0x85;

    private final FileText file;
    private final Diagnostics diagnostics;
    private final EventParser parser;
    /** The code point index of each character that takes two chars: the parser counts code points. */
    private final int[] pairs;
    private int reached;

    Events(FileText file, Diagnostics diagnostics) {
        this.file = file;
        this.diagnostics = diagnostics;
        int[] codePoints = file.text().codePoints().toArray();
        this.pairs = IntStream.range(0, codePoints.length)
                .filter(index -> Character.isSupplementaryCodePoint(codePoints[index]))
                .toArray();
        refuseControlCharacters(codePoints);
        this.parser = FACTORY.open(file.text());
    }

    /** @throws Abandoned if the text is malformed here */
    Event next() {
        try {
            Event event = parser.event();
            reached = end(event);
            return event;
        } catch (MarkedYamlEngineException failure) {
            YamlSyntaxError error = YamlSyntaxError.explaining(failure);
            Span place = characterAt(offset(failure.getProblemMark()));
            Report report = diagnostics.error(Code.MALFORMED_YAML, place, error.message()).help(error.help());
            if (error.context() != null && failure.getContextMark().isPresent()) {
                report.related(error.context(), characterAt(offset(failure.getContextMark())));
            }
        } catch (YamlEngineException | IllegalArgumentException failure) {
            diagnostics.error(Code.MALFORMED_YAML, characterAt(reached), "what follows is not valid YAML 1.2")
                    .help("check its `%` directives, anchor names and `\\` escapes");
        }
        throw new Abandoned("malformed YAML");
    }

    /** An index into the file's text. */
    int start(Event event) {
        return offset(event.getStartMark());
    }

    int end(Event event) {
        return offset(event.getEndMark());
    }

    Span span(Event event) {
        return file.span(start(event), end(event));
    }

    @Override
    public void close() {
        parser.close();
    }

    /**
     * The parser refuses these too, but does not say where they are. It allows U+0085, but after a space takes it for
     * a line break, as YAML 1.1 did, which would change a value without a word.
     */
    private void refuseControlCharacters(int[] codePoints) {
        for (int index = 0; index < codePoints.length; index++) {
            if (!StreamReader.isPrintable(codePoints[index]) || codePoints[index] == NEXT_LINE) {
                String code = String.format(Locale.ROOT, "%04X", codePoints[index]);
                diagnostics.error(Code.MALFORMED_YAML, characterAt(offset(index)),
                        "the character U+" + code + " cannot stand in YAML")
                        .help("save the file as UTF-8 text; to mean this character, write `\"\\u" + code + "\"`");
                throw new Abandoned("a control character");
            }
        }
    }

    private int offset(Optional<Mark> mark) {
        return mark.map(found -> offset(found.getIndex())).orElse(reached);
    }

    private int offset(int codePointIndex) {
        int found = Arrays.binarySearch(pairs, codePointIndex);
        int pairsBefore = found >= 0 ? found : -found - 1;
        return Math.min(codePointIndex + pairsBefore, file.text().length());
    }

    private Span characterAt(int offset) {
        String text = file.text();
        boolean endsLine = offset == text.length() || ScalarLayout.isBreak(text.charAt(offset));
        return file.span(offset, endsLine ? offset : text.offsetByCodePoints(offset, 1));
    }

    private static final class EventParser extends YAMLParser {

        EventParser(IOContext context, BufferRecycler recycler, LoadSettings settings, Reader reader) {
            super(ObjectReadContext.empty(), context, recycler, 0, 0, settings, reader);
        }

        Event event() {
            return nextEvent();
        }
    }

    private static final class EventFactory extends YAMLFactory {
        private static final long serialVersionUID = 1;

        EventParser open(String text) {
            // One buffer for the whole text: refilling a small one is quadratic in the length of a scalar.
            LoadSettings settings = LoadSettings.builder()
                    .setBufferSize(text.length() + 1)
                    .setCodePointLimit(Integer.MAX_VALUE)
                    .build();
            Reader reader = new StringReader(text);
            IOContext context = _createContext(_createContentReference(reader), true);
            return new EventParser(context, context.bufferRecycler(), settings, reader);
        }
    }

    /**
     * A complaint of the parser's, put in the words of someone who writes YAML by hand.
     *
     * @param context what to call the second place that the parser gives; null if that place explains nothing
     */
    private record YamlSyntaxError(String message, String help, @Nullable String context) {
        private static final String QUOTE_IT = "if this is part of a value, put the whole value in quotes";
        private static final int MAX_PROBLEM_LENGTH = 120;

        private static final List<Rule> RULES = List.of(
                new Rule("(TAB)", "a tab cannot stand here", "indent and separate with spaces", null),
                new Rule("cannot start any token", "a value without quotes cannot begin with this character",
                        "put the value in quotes", null),
                new Rule("mapping values are not allowed", "unexpected `:`",
                        "line this key up with its siblings; if the colon is part of a value, put the value in quotes",
                        null),
                new Rule("sequence entries are not allowed", "a list item cannot begin here",
                        "begin the list on a line of its own; " + QUOTE_IT, null),
                new Rule("could not find expected ':'", "a key has no `:` after it",
                        "write `key: value`, with a space after the colon; indent a line that continues a value",
                        "the key begins here"),
                new Rule("but found '<scalar>'", "unexpected text after a complete value",
                        "check the indentation; " + QUOTE_IT, null),
                new Rule("expected <block end>", "this does not line up with the keys or items before it",
                        "indent siblings by the same number of spaces; " + QUOTE_IT, "the enclosing block begins here"),
                new Rule("quoted scalar: found unexpected", "a quote is never closed", "add the closing quote",
                        "the quote opens here"),
                new Rule("escape", "invalid escape between double quotes",
                        "write `\\\\` for a backslash, or use single quotes, between which it is an ordinary character",
                        null),
                new Rule("expected ',' or ']'", "expected `,` or `]`", "close the list; " + QUOTE_IT,
                        "the list opens here"),
                new Rule("expected ',' or '}'", "expected `,` or `}`", "close the mapping; " + QUOTE_IT,
                        "the mapping opens here"),
                new Rule("expected the node content", "expected a value",
                        "close each `[` and `{`; " + QUOTE_IT, null),
                new Rule("<document start>", "unexpected text after the end of the document",
                        "indent every top-level key alike", null),
                new Rule("while scanning an alias", "`*` begins an alias, and needs an anchor's name", QUOTE_IT, null),
                new Rule("while scanning an anchor", "`&` begins an anchor, and needs a name", QUOTE_IT, null),
                new Rule("while scanning a block scalar", "this cannot be read as a block of text",
                        "after `|` or `>`, start the text on the next line and indent it with spaces; " + QUOTE_IT,
                        null));

        static YamlSyntaxError explaining(MarkedYamlEngineException failure) {
            String complaint = failure.getContext() + ": " + failure.getProblem();
            for (Rule rule : RULES) {
                if (complaint.contains(rule.clue())) {
                    return new YamlSyntaxError(rule.message(), rule.help(), rule.context());
                }
            }
            String problem = StringUtils.abbreviate(failure.getProblem().strip(), MAX_PROBLEM_LENGTH);
            return new YamlSyntaxError("malformed YAML: " + problem, QUOTE_IT, null);
        }

        private record Rule(String clue, String message, String help, @Nullable String context) {}
    }
}
