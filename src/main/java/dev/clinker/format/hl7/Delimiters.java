package dev.clinker.format.hl7;

import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.nio.charset.Charset;
import java.util.Optional;

/** What a header declares: its separators, and the escapes made with them. */
final class Delimiters extends Syntax {
    static final char USUAL_SEPARATOR = '|';
    static final String USUAL_CHARACTERS = "^~\\&";

    private static final int MOST_CHARACTERS = 5;

    private final int escape;
    private final Escapes escapes;
    private final String declaration;

    private Delimiters(char separator, String characters, Charset charset) {
        super(separator, at(characters, 1), at(characters, 0), at(characters, 3));
        this.declaration = separator + characters;
        this.escape = at(characters, 2);
        this.escapes = new Escapes(
                new int[]{separator, component(), subcomponent(), repetition(), escape, at(characters, 4)}, charset);
    }

    /**
     * @param characters the encoding characters, of which old senders leave out the last ones
     * @param charset of the bytes in a hexadecimal escape
     * @return empty unless all are different, and fit to be delimiters
     */
    static Optional<Delimiters> of(char separator, String characters, Charset charset) {
        String all = separator + characters;
        boolean usable = !characters.isEmpty() && characters.length() <= MOST_CHARACTERS
                && separator <= Byte.MAX_VALUE && all.chars().allMatch(Delimiters::canDelimit)
                && all.chars().distinct().count() == all.length();
        return usable ? Optional.of(new Delimiters(separator, characters, charset)) : Optional.empty();
    }

    static String unusable(char separator, String characters) {
        return "declares the delimiters " + ValueText.quote(separator + characters) + ", where different marks such "
                + "as `" + USUAL_SEPARATOR + USUAL_CHARACTERS + "` must stand, the first of them ASCII";
    }

    static boolean canDelimit(int character) {
        return character > ' ' && !SegmentId.isLetterOrDigit(character) && !Character.isSurrogate((char) character);
    }

    /** The field separator and the encoding characters. */
    String declaration() {
        return declaration;
    }

    Escapes escapes() {
        return escapes;
    }

    @Override
    public boolean holdsDelimiters(long id, int number) {
        return number == 1 && FramingIds.isHeader(id);
    }

    @Override
    public StringValue decoded(byte[] bytes, int start, int end) {
        StringValue text = StringValue.slice(bytes, start, end);
        return indexOf(bytes, start, end, escape) == end ? text : StringValue.of(escapes.decode(text.toString()));
    }

    @Override
    public StringValue structured(byte[] bytes, int start, int end) {
        StringValue text = StringValue.slice(bytes, start, end);
        return indexOf(bytes, start, end, escape) == end
                ? text
                : StringValue.of(escapes.decodeFieldSeparators(text.toString()));
    }

    @Override
    public Value item(byte[] bytes, int start, int end) {
        boolean explicitNull = end - start == 2 && bytes[start] == '"' && bytes[start + 1] == '"';
        return explicitNull ? Value.NULL : super.item(bytes, start, end);
    }

    /** The parts of a stamp that is itself a component are subcomponents. */
    @Override
    public Value stamp(StringValue value) {
        int end = find(value.bytes(), value.start(), value.end(), component());
        end = find(value.bytes(), value.start(), end, subcomponent());
        return end == value.start() ? Value.NULL : StringValue.slice(value.bytes(), value.start(), end);
    }

    private static int at(String characters, int index) {
        return index < characters.length() ? characters.charAt(index) : NONE;
    }
}
