package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.edit.EditDialect;
import dev.clinker.format.edi.edit.MessageStyle;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.Set;

/**
 * How HL7 messages are edited.
 *
 * @param checksPaths as for a source
 */
public record Hl7Editing(boolean checksPaths) implements EditDialect {

    @Override
    public String extension() {
        return Hl7Output.EXTENSION;
    }

    @Override
    public String mediaType() {
        return Hl7Output.MEDIA_TYPE;
    }

    @Override
    public PathDialect paths() {
        return new Hl7Paths(checksPaths);
    }

    @Override
    public Set<String> headers() {
        return Set.of("FHS", "BHS", "MSH");
    }

    @Override
    public Optional<String> refusal(String id, int element) {
        return Optional.empty();
    }

    @Override
    public ScopeRules blocks(Segment header) {
        return Hl7Messages.rulesOf(header);
    }

    @Override
    public int controlPosition(Segment header) {
        return Hl7Messages.CONTROL_ID;
    }

    @Override
    public boolean closesMessages() {
        return false;
    }

    @Override
    public boolean countsMessages(long trailer) {
        return trailer == FramingIds.BTS;
    }

    @Override
    public boolean isContinuation(long id) {
        return id == FramingIds.ADD;
    }

    @Override
    public Charset declared(Segment outermost, Segment header) {
        return CharacterSets
                .named(ControlNumbers.text(header.element(CharacterSets.POSITION)), header.syntax().repetition())
                .filter(Charset::canEncode)
                .map(charset -> CharacterSets.extendsAscii(charset) ? charset : UTF_8)
                .orElseThrow(() -> new BadFile("MSH-18 names no character set that can be written"));
    }

    @Override
    public StringValue declaring(Segment header, Charset charset) {
        return ControlNumbers.text(header.element(CharacterSets.POSITION)).isBlank()
                ? StringValue.of(CharacterSets.naming(charset, header.text().toString()))
                : header.text();
    }

    /** An FHS or BHS names no charset, and is read as UTF-8. */
    @Override
    public Charset ofEnvelopes(Charset ofMessage) {
        return UTF_8;
    }

    @Override
    public Notation notation(MessageStyle style) {
        Charset ofEscapes = CharacterSets.extendsAscii(style.charset()) ? style.charset() : UTF_8;
        return new Bars(delimiters(style.delimiters(), ofEscapes));
    }

    private static Delimiters delimiters(String declaration, Charset ofEscapes) {
        return Delimiters.of(declaration.charAt(0), declaration.substring(1), ofEscapes).orElseThrow();
    }

    /** The segments of a batch have delimiters of their own. */
    private record Bars(Delimiters ofMessage) implements Notation {

        @Override
        public Segment read(long id, StringValue text) {
            Syntax syntax = ofMessage;
            if (id == FramingIds.FHS || id == FramingIds.BHS) {
                String fields = text.toString().substring(FramingIds.LENGTH);
                int end = fields.indexOf(fields.charAt(0), 1);
                syntax = delimiters(end < 0 ? fields : fields.substring(0, end), UTF_8);
            } else if (FramingIds.isTrailer(id)) {
                syntax = Batches.syntaxOfTrailer(text);
            }
            return Segment.of(id, text, syntax, 0);
        }

        @Override
        public String spell(Value value, Segment segment, Segment header) {
            String text = ItemText.of(value, '.', "");
            if (value instanceof DateTimeValue && MessageZone.secondsOf(header) != 0) {
                text += "+0000";
            }
            Escapes escapes = ((Delimiters) segment.syntax()).escapes();
            if (!escapes.canEncode(text, false)) {
                throw new BadFile("its value holds a delimiter or a line end, but the message has no escape character");
            }
            return escapes.encodeData(text);
        }
    }
}
