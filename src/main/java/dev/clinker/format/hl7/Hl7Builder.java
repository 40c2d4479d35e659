package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentFile;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Repertoire;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes the messages of an HL7 output that has {@code set}, inside an FHS and a BHS if those are set. */
final class Hl7Builder implements MessageWriter {
    /** Of MSH-9 among the elements. */
    static final int TYPE = 8;
    static final String USUAL_DECLARATION = Delimiters.USUAL_SEPARATOR + Delimiters.USUAL_CHARACTERS;
    private static final String ESCAPE_LETTERS = "FSRETP";
    /** Line ends, and what frames a message in MLLP. */
    private static final String ENDINGS = "\r\n\013\034";
    private static final DatePattern SECOND = DatePattern.of("%Y%m%d%H%M%S");
    private static final Delimiters DELIMITERS = Delimiters
            .of(Delimiters.USUAL_SEPARATOR, Delimiters.USUAL_CHARACTERS, UTF_8).orElseThrow();

    private final Hl7Output options;
    private final BlockSegments segments;
    private final DateTimeValue jobStart;
    private final String[] type;
    private final String declaration;
    private final String ending;
    /** An FHS or BHS names no charset, and a message need not. */
    private final Repertoire usual;
    private final SegmentSpeller speller;
    private final SegmentTemplate fileHeader;
    private final SegmentTemplate batchHeader;

    // The message at hand. Its MSH waits apart from the body, since MSH-18 depends on all that follows.
    private final ByteBuilder batchHeaders = new ByteBuilder();
    private final ByteBuilder headerText = new ByteBuilder();
    private Start start = Start.FILE;
    private @Nullable HeaderSegment header;
    private @Nullable MessageCheck check;
    private Charset charset = UTF_8;

    // What is committed.
    private SegmentFile file = new SegmentFile();
    private long batches;
    private long messages;

    /** @param declaration the field separator and at least four encoding characters, all ASCII */
    Hl7Builder(Hl7Output options, BlockSegments segments, DateTimeValue jobStart, String declaration) {
        this.declaration = declaration;
        this.options = options;
        this.segments = segments;
        this.jobStart = jobStart;
        this.type = StringUtils.splitPreserveAllTokens(Objects.toString(options.building().messageType(), ""), '^');
        this.ending = options.writing().ending('\r');
        this.usual = new Repertoire(Objects.requireNonNullElse(options.writing().encoding(), UTF_8));
        this.speller = new SegmentSpeller(new SegmentSpeller.Separators(declaration.charAt(0), declaration.charAt(2),
                declaration.charAt(1), declaration.charAt(4)), ending, usual);
        this.fileHeader = segments.header("FHS");
        this.batchHeader = segments.header("BHS");
        String escape = declaration.substring(3, 4);
        for (int i = 0; i < declaration.length(); i++) {
            speller.escape(declaration.charAt(i), escape + ESCAPE_LETTERS.charAt(i) + escape);
        }
        ENDINGS.chars().forEach(character -> speller.escape(character,
                escape + "X" + HexFormat.of().withUpperCase().toHexDigits((byte) character) + escape));
    }

    @Override
    public void begin(Start first, Value[] envelope, Origin origin) {
        start = first;
        batchHeaders.setLength(0);
        speller.use(usual);
        speller.setZone("");
        if (!fileHeader.isBlank() && (start == Start.FILE || start == Start.INTERCHANGE)) {
            writeHeader(fileHeader.id(), new HeaderSegment(fileHeader, envelope), batchHeaders);
        }
        if (!batchHeader.isBlank() && start != Start.MESSAGE) {
            writeHeader(batchHeader.id(), new HeaderSegment(batchHeader, envelope), batchHeaders);
        }
    }

    @Override
    public void open(int level, Value[] values, ByteBuilder body) {
        if (level == OutputBlocks.MESSAGE) {
            openMessage(new HeaderSegment(segments.header("MSH"), values));
        }
        write(segments.before(level), values, body);
    }

    @Override
    public void close(int level, Value[] values, ByteBuilder body) {
        write(segments.after(level), values, body);
        if (level != OutputBlocks.MESSAGE) {
            return;
        }
        if (check != null) {
            check.firstViolation().ifPresent(violation -> {
                throw new RecordFailure(Category.UNWRITABLE_RECORD, "the message is not valid HL7 at `"
                        + violation.location() + "`: " + violation.problem()).inField(violation.location());
            });
        }
        HeaderSegment open = Objects.requireNonNull(header);
        if (speller.wentBeyondAscii() && !open.has(CharacterSets.POSITION)) {
            open.set(CharacterSets.POSITION, 1, CharacterSets.nameOf(charset));
            headerText.setLength(0);
            writeHeader("MSH", open, headerText);
        }
    }

    @Override
    public void startFile(OutputStream out) {
        file = new SegmentFile(out);
    }

    @Override
    public void commit(Body body) throws IOException {
        if (start != Start.MESSAGE) {
            closeBatch(start != Start.GROUP);
            file.write(batchHeaders);
            batches += batchHeader.isBlank() ? 0 : 1;
        }
        file.switchTo(charset);
        file.write(headerText);
        body.copyTo(file);
        messages++;
    }

    @Override
    public Optional<ControlNumbersUsed> endFile() throws IOException {
        closeBatch(true);
        return Optional.empty();
    }

    /** Of the message that is open. */
    SegmentSpeller speller() {
        return speller;
    }

    /** As {@link #open} does for the message, given its whole header. */
    void openMessage(HeaderSegment opened) {
        header = opened;
        for (int part = 1; part <= type.length; part++) {
            if (opened.get(TYPE, part) instanceof NullValue) {
                opened.set(TYPE, part, type[part - 1]);
            }
        }
        opened.require(TYPE);
        charset = charsetOf(opened);
        speller.use(charset.equals(usual.charset()) ? usual : new Repertoire(charset));
        boolean zoned = opened.get(MessageZone.POSITION, 1) instanceof StringValue stamp
                && MessageZone.secondsOf(stamp.toString()) != 0;
        speller.setZone(zoned ? "+0000" : "");
        speller.startMessage();
        headerText.setLength(0);
        writeHeader("MSH", opened, headerText);
        check = null;
        if (options.building().validates()) {
            Segment first = segmentAt(headerText, 0);
            check = new MessageCheck(first);
            check.add(first);
        }
    }

    private Charset charsetOf(HeaderSegment opened) {
        String name = opened.text(CharacterSets.POSITION, 1);
        if (options.writing().encoding() != null || name.isEmpty()) {
            return usual.charset();
        }
        return CharacterSets.named(name, DELIMITERS.repetition())
                .filter(named -> named.canEncode() && CharacterSets.extendsAscii(named))
                .orElseThrow(() -> opened.item(CharacterSets.POSITION).unwritable(CharacterSets.unusable(name)));
    }

    private void writeHeader(String id, HeaderSegment segment, ByteBuilder out) {
        if (!segment.has(MessageZone.POSITION)) {
            segment.stamp(MessageZone.POSITION, 1, SECOND, jobStart);
        }
        speller.into(out).start(id + declaration, 1);
        segment.finish(speller);
    }

    private void write(List<SegmentTemplate> templates, Value[] values, ByteBuilder body) {
        int at = body.length();
        speller.into(body);
        for (SegmentTemplate template : templates) {
            template.write(values, speller);
        }
        while (check != null && at < body.length()) {
            Segment segment = segmentAt(body, at);
            check.add(segment);
            at = segment.end() + ending.length();
        }
    }

    private static Segment segmentAt(ByteBuilder text, int start) {
        byte[] bytes = text.array();
        return new Segment(FramingIds.at(bytes, start, text.length()), bytes, start,
                ByteSearch.lineEnd(bytes, start, text.length()), DELIMITERS, 0);
    }

    private void closeBatch(boolean fileToo) throws IOException {
        file.switchTo(usual.charset());
        if (messages == 0) {
            return;
        }
        ByteBuilder trailers = new ByteBuilder();
        if (!batchHeader.isBlank()) {
            trailers.append("BTS|" + messages + ending);
        }
        if (fileToo && !fileHeader.isBlank()) {
            trailers.append("FTS|" + batches + ending);
        }
        file.write(trailers);
        batches = fileToo ? 0 : batches;
        messages = 0;
    }
}
