package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.Resources;
import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.edit.MessageKeeper;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.Document;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The messages of one file. Nothing marks a message's end but the next segment that frames messages. */
final class Hl7Messages implements MessageSource {
    /** Of MSH-9 and MSH-10 among the elements. */
    static final int TYPE = 8;
    static final int CONTROL_ID = 9;

    private static final ScopeRules BY_ORDER = rules("PID", "ORC", "OBR");
    private static final ScopeRules BY_SPECIMEN = rules("PID", "SPM", "OBR");
    private static final Pattern SPECIMEN_FIRST = Pattern.compile("OUL.R2[23]\\b");

    private final MessageText text;
    private final HeaderSections sections;
    private final int recordSize;
    private final SegmentCutter cutter;
    private final SegmentDecoder decoder;
    private final Batches batches;
    private final @Nullable MessageKeeper keeper;
    /** Whether the cutter stands on a segment that ended a message and is yet to be dealt with. */
    private boolean heldBack;
    private @Nullable Segment unreadHeader;
    private @Nullable Syntax keptSyntax;
    private long messages;
    private long messageLine;
    private long messageBytes;

    /** @param again opens the file anew if its messages are to be kept; else null */
    Hl7Messages(MessageText text, HeaderSections sections, @Nullable IOSupplier<MessageText> again) {
        Resources resources = text.input().resources();
        this.text = text;
        this.sections = sections;
        this.recordSize = resources.recordSize();
        this.cutter = new SegmentCutter(text.input());
        this.decoder = new SegmentDecoder(text, cutter);
        this.batches = new Batches(cutter, sections);
        this.keeper = again == null
                ? null
                : new MessageKeeper(text, cutter::appendEnding, found -> Batches.findTrailers(again.get(), found));
    }

    @Override
    public @Nullable Message nextMessage() throws IOException {
        if (keeper != null) {
            keeper.passPreamble();
        }
        while (heldBack || cutter.next()) {
            heldBack = false;
            if (cutter.id() == FramingIds.MSH) {
                return begin(decoder.header());
            }
            takeBatchSegment();
        }
        batches.requireClosed();
        return null;
    }

    @Override
    public @Nullable Segment nextSegment() throws IOException {
        Segment header = unreadHeader;
        if (header != null) {
            unreadHeader = null;
            return header;
        }
        if (!cutter.next()) {
            return null;
        }
        heldBack = FramingIds.isHeader(cutter.id()) || FramingIds.isTrailer(cutter.id());
        if (heldBack) {
            return null;
        }
        messageBytes += 1 + cutter.length();
        if (messageBytes > recordSize) {
            throw new LimitExceeded("the message on line " + messageLine + " is longer than " + recordSize + " bytes",
                    "record-size");
        }
        Segment segment = decoder.segment();
        if (keeper != null) {
            keeper.add(segment);
        }
        return segment;
    }

    @Override
    public @Nullable Value kept() {
        return keeper == null ? null : keeper.finish();
    }

    @Override
    public void close() throws IOException {
        try (keeper) {
            text.input().close();
        }
    }

    private Message begin(Segment header) throws IOException {
        batches.countMessage();
        messages++;
        unreadHeader = header;
        messageLine = header.line();
        messageBytes = cutter.length();
        if (keeper != null) {
            keep(header, keeper);
        }
        Document document = new Document(messages, messages, messages,
                sections.inside(batches.sections(), header, header.text()));
        Value type = header.element(TYPE);
        return new Message(document, batches.headers(), header.element(CONTROL_ID), type, rulesFor(type),
                MessageZone.secondsOf(header), messageLine,
                true);
    }

    private void keep(Segment header, MessageKeeper copy) throws IOException {
        // The decoder makes new delimiters for another charset too.
        if (!header.syntax().equals(keptSyntax)) {
            keptSyntax = header.syntax();
            copy.use(((Delimiters) header.syntax()).declaration(), decoder.charset(), "");
        }
        copy.begin(header);
    }

    private void takeBatchSegment() throws IOException {
        long id = cutter.id();
        if (id == FramingIds.FHS) {
            batches.openFile(decoder.header());
        } else if (id == FramingIds.BHS) {
            batches.openBatch(decoder.header());
        } else if (id == FramingIds.BTS) {
            batches.closeBatch(decoder.count());
        } else if (id == FramingIds.FTS) {
            batches.closeFile(decoder.count());
        } else {
            throw cutter.fault("is outside any message: an `MSH` must come before it");
        }
        if (keeper != null && FramingIds.isHeader(id)) {
            keeper.openEnvelope(Batches.levelOf(id), batches.headers().getLast());
        } else if (keeper != null) {
            keeper.closeEnvelope(Batches.levelOf(id));
        }
    }

    /** The blocks of the message that starts with this MSH. */
    static ScopeRules rulesOf(Segment header) {
        return rulesFor(header.element(TYPE));
    }

    private static ScopeRules rulesFor(Value type) {
        boolean specimenFirst = type instanceof StringValue name && SPECIMEN_FIRST.matcher(name.toString()).lookingAt();
        return specimenFirst ? BY_SPECIMEN : BY_ORDER;
    }

    private static ScopeRules rules(String... levels) {
        return ScopeRules.within(levels)
                .servesOne("ORC", "OBR")
                .joining("PID", "PD1", "PV1", "PV2")
                .joining("OBR", "SPM")
                .note("NTE");
    }

    /** Makes segments of what a cutter finds, in the character set and delimiters of the latest header. */
    private static final class SegmentDecoder {
        private final MessageText text;
        private final SegmentCutter cutter;
        private final @Nullable Charset fixedForEscapes;
        private Charset charset = UTF_8;
        private @Nullable Delimiters delimiters;
        /** What {@link #charset} and {@link #delimiters} were made from. Most headers of a file repeat it. */
        private byte[] charsetName = {};
        private byte[] declaration = {};

        SegmentDecoder(MessageText text, SegmentCutter cutter) {
            this.text = text;
            this.cutter = cutter;
            Charset fixed = text.fixed();
            // Senders write `\X0D\` for a CR even where, as in UTF-16, that byte is none.
            this.fixedForEscapes = fixed == null || CharacterSets.extendsAscii(fixed) ? fixed : UTF_8;
        }

        /** The cutter's segment, which is no header and comes after one. */
        Segment segment() {
            return Segment.of(cutter.id(), decode(), Objects.requireNonNull(delimiters), cutter.line());
        }

        /** The cutter's segment, which is an MSH, BHS or FHS. */
        Segment header() {
            if (cutter.length() <= FramingIds.LENGTH) {
                throw cutter.fault("declares no delimiters");
            }
            if (text.fixed() == null) {
                readCharset();
            }
            StringValue header = decode().detached();
            return Segment.of(cutter.id(), header, readDelimiters(header), cutter.line());
        }

        /** The charset that the latest header declares. */
        Charset charset() {
            return charset;
        }

        /** The first field of the cutter's segment, which is a BTS or FTS and so may have a separator of its own. */
        Value count() {
            StringValue trailer = decode();
            return Segment.of(cutter.id(), trailer, Batches.syntaxOfTrailer(trailer), cutter.line()).element(1);
        }

        private StringValue decode() {
            StringValue decoded = text.decode(cutter.bytes(), cutter.start(), cutter.end(), charset);
            if (decoded == null) {
                throw text.undecodable(cutter.describe(), charset, cutter.line());
            }
            return decoded;
        }

        private void readCharset() {
            byte[] bytes = cutter.bytes();
            int limit = cutter.end();
            int separator = bytes[cutter.start() + FramingIds.LENGTH] & 0xFF;
            int start = cutter.id() == FramingIds.MSH ? cutter.start() : limit;
            for (int position = 0; position < CharacterSets.POSITION && start < limit; position++) {
                start = Math.min(limit, Syntax.indexOf(bytes, start, limit, separator) + 1);
            }
            int end = Syntax.indexOf(bytes, start, limit, separator);
            if (!Arrays.equals(bytes, start, end, charsetName, 0, charsetName.length)) {
                charsetName = Arrays.copyOfRange(bytes, start, end);
                String name = new String(charsetName, UTF_8);
                int repetition = bytes[Math.min(limit - 1, cutter.start() + FramingIds.LENGTH + 2)];
                Charset declared = CharacterSets.named(name, repetition)
                        .orElseThrow(() -> cutter.fault("cannot be read: " + CharacterSets.unusable(name)));
                // The header was found as ASCII, so a message that claims UTF-16 has been converted since.
                charset = CharacterSets.extendsAscii(declared) ? declared : UTF_8;

                delimiters = null;
            }
        }

        private Delimiters readDelimiters(StringValue header) {
            byte[] bytes = header.bytes();
            int start = header.start() + FramingIds.LENGTH;
            int end = Syntax.indexOf(bytes, start + 1, header.end(), bytes[start] & 0xFF);
            if (delimiters == null || !Arrays.equals(bytes, start, end, declaration, 0, declaration.length)) {
                declaration = Arrays.copyOfRange(bytes, start, end);
                String declared = new String(declaration, UTF_8);
                char separator = declared.charAt(0);
                String characters = declared.substring(1);
                delimiters = Delimiters.of(separator, characters, Objects.requireNonNullElse(fixedForEscapes, charset))
                        .orElseThrow(() -> cutter.fault(Delimiters.unusable(separator, characters)));
            }
            return delimiters;
        }
    }
}
