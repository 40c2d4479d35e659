package dev.clinker.format.edi.interchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.Frame;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Writes each row as a segment, and decides where its envelopes open. */
public final class InterchangeWriter implements FormatWriter {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9]{1," + SegmentId.LONGEST + "}");
    private static final long HIGHEST_GROUP_NUMBER = 999_999_999;

    private final Envelopes envelopes;
    private final WritingRules rules;
    private final OutputOptions options;
    private final Set<String> trailers;
    private final Set<String> outerHeaders;
    private final RowFields<RowSlots> fields;
    private final RowEchoes echoes;
    private final SegmentOutput out;
    private final UsedReferences references;

    private @Nullable OutputInterchange interchange;
    private boolean echoesInterchange;

    /** What the open envelopes were opened for. A row that differs opens another. */
    private @Nullable Frame frame;
    private Value interchangeHeader = Value.NULL;
    private @Nullable EchoedHeader groupHeader;
    private String groupReference = "";
    /** As the rows have it, which is not always as it is written. */
    private String messageReference = "";
    /** That of the row whose group is repeated. */
    private @Nullable Frame groupFrame;
    private long groups;

    InterchangeWriter(Envelopes envelopes, WritingRules rules, OutputOptions options, WriteContext context) {
        this.envelopes = envelopes;
        this.rules = rules;
        this.options = options;
        this.trailers = envelopes.trailers();
        this.outerHeaders = envelopes.outerHeaders();
        this.fields = new RowFields<>(envelopes.format(), name -> RowSlots.takes(name, envelopes), context.columns(),
                names -> new RowSlots(names, envelopes));
        this.echoes = new RowEchoes(envelopes, options.section() == null ? null : options.section().value());
        this.out = new SegmentOutput(context.out(), UTF_8);
        this.references = new UsedReferences(context.resources());
    }

    @Override
    public void write(Row row) throws IOException {
        RowSlots slots = fields.slots(row);
        String tag = plain(slots.id(row), "seg_id");
        String id = idOf(tag, row);
        if (trailers.contains(id)) {
            return;
        }
        echoes.moveTo(row);
        OutputInterchange open = interchangeFor(row, id);
        boolean isHeader = id.equals(envelopes.message().header());
        if (envelopes.looseIds().contains(id) && (!open.inMessage() || slots.reference(row) instanceof NullValue)) {
            open.closeGroup();
        } else {
            enterGroup(open, row, plain(slots.group(row), id), id);
            enterMessage(open, row, slots, id, isHeader);
        }
        if (!isHeader) {
            writeSegment(open, row, slots, id, tag.substring(id.length()));
        }
    }

    @Override
    public void finish() throws IOException {
        if (interchange != null) {
            interchange.close();
        }
    }

    private String idOf(String tag, Row row) {
        if (tag.isEmpty()) {
            throw new BadFile("a row has no `seg_id`"
                    + (row.origin().row() == 0 ? "" : "; it comes from record " + row.origin().row())).inRow();
        }
        Matcher id = ID.matcher(tag);
        if (!id.lookingAt()) {
            throw notAnId(tag);
        }
        if (outerHeaders.contains(id.group())) {
            throw new BadFile("a row has the `seg_id` `" + id.group()
                    + "`, which the output writes by itself; filter out such rows, and give the header as an option");
        }
        return id.group();
    }

    private OutputInterchange interchangeFor(Row row, String id) throws IOException {
        Spanned<List<String>> literal = options.header();
        Frame rowFrame = Frame.of(row.origin());
        if (interchange != null
                && (literal != null || (rowFrame.equals(frame) && echoes.interchange().equals(interchangeHeader)))) {
            return interchange;
        }
        finish();
        frame = rowFrame;
        interchangeHeader = echoes.interchange();
        echoesInterchange = literal == null && EchoedHeader.from(interchangeHeader) != null;
        WritingRules.Heading heading = literal == null ? echoes.heading(rules, id) : rules.literal(literal.value());
        interchange = new OutputInterchange(envelopes, heading, options.text(), out, references);
        interchange.open();
        return interchange;
    }

    private void enterGroup(OutputInterchange open, Row row, String reference, String id) throws IOException {
        List<String> literal = rules.groupHeader();
        if (literal == null) {
            enterEchoedGroup(open, row, id);
        } else if (!open.inGroup() || !(reference.isEmpty() || reference.equals(groupReference))) {
            groupReference = reference;
            List<String> elements = new ArrayList<>(literal);
            int control = envelopes.group().controlPosition() - 1;
            elements.set(control, reference.isEmpty() ? nextGroupNumber(literal.get(control)) : reference);
            open.openGroup(elements, open.delimiters());
            groups++;
        }
    }

    /** Counts on from the first group's, with as many digits. */
    private String nextGroupNumber(String first) {
        long number = NumberUtils.toLong(first, 1) + groups;
        long wrapped = number > HIGHEST_GROUP_NUMBER ? (number - 1) % HIGHEST_GROUP_NUMBER + 1 : number;
        return StringUtils.leftPad(Long.toString(wrapped), first.startsWith("0") ? first.length() : 0, '0');
    }

    private void enterEchoedGroup(OutputInterchange open, Row row, String id) throws IOException {
        EchoedHeader own = envelopes.groupsRequired() || echoesInterchange ? echoes.group() : null;
        if (own == null && envelopes.groupsRequired()) {
            throw new BadFile("segment `" + id + "` has no `" + envelopes.group().header()
                    + "` to repeat; give the output `group_header`");
        }
        if (own == null && open.inGroup()) {
            open.closeGroup();
        } else if (own != null && !(open.inGroup() && own.equals(groupHeader))) {
            open.openGroup(own.elements(), own.delimiters());
            groupFrame = Frame.of(row.origin());
        }
        groupHeader = own;
    }

    private void enterMessage(OutputInterchange open, Row row, RowSlots slots, String id, boolean isHeader)
            throws IOException {
        String reference = plain(slots.reference(row), id);
        if (!isHeader && open.inMessage() && (reference.isEmpty() || reference.equals(messageReference))) {
            return;
        }
        Envelopes.Wrapper wrapper = envelopes.message();
        if (isHeader && reference.isEmpty()) {
            reference = plain(slots.element(row, wrapper.controlPosition()), id);
        }
        String written = reference.isEmpty() ? open.nextReference(rules) : unique(open, reference, row, isHeader);
        messageReference = reference.isEmpty() ? written : reference;
        InterchangeDelimiters from = echoes.delimitersOr(open.delimiters());
        open.openMessage(written, from);
        SegmentEncoder text = open.text();
        text.start(wrapper.header());
        String type = plain(slots.type(row), id);
        for (int position = 1; position <= 2; position++) {
            if (position == wrapper.controlPosition()) {
                text.add(written, from);
            } else if (!type.isEmpty()) {
                text.add(type, from);
            } else if (isHeader && !plain(slots.element(row, position), id).isEmpty()) {
                slots.addElement(text, row, position, from);
            } else {
                text.add(defaultType(id), open.delimiters());
            }
        }
        for (int position = 3; isHeader && position <= slots.width(); position++) {
            slots.addElement(text, row, position, from);
        }
        open.write(wrapper.header(), text.finish());
    }

    /** The reference to write for a message that opens at this row. */
    private String unique(OutputInterchange open, String reference, Row row, boolean isHeader) {
        String padded = rules.padded(reference);
        if (!open.hasUsed(padded)) {
            return padded;
        }
        if (!isHeader || !echoes.wasRead()) {
            throw new BadFile("the `" + envelopes.referenceColumn() + "` " + ValueText.quote(reference)
                    + " comes back after another " + envelopes.message().noun() + ", which would make two of that "
                    + "number; sort the rows by it with `sort_order`, or give each its own");
        }
        Frame opener = open.inGroup() ? groupFrame : frame;
        boolean clashedAsRead = (open.inGroup() || echoesInterchange) && Frame.of(row.origin()).equals(opener);
        return clashedAsRead ? padded : open.nextReference(rules);
    }

    private String defaultType(String id) {
        String type = options.messageType();
        if (type == null || type.isEmpty()) {
            throw new BadFile("the " + envelopes.message().noun() + " that opens at segment `" + id
                    + "` has no type; give the rows a `" + envelopes.typeColumn() + "`, or the output the option `"
                    + rules.typeOption() + "`");
        }
        return type;
    }

    /** @param nesting what follows the id in the tag, which EDIFACT allows to have components */
    private void writeSegment(OutputInterchange open, Row row, RowSlots slots, String id, String nesting)
            throws IOException {
        InterchangeDelimiters from = echoes.delimitersOr(open.delimiters());
        if (!nesting.isEmpty() && (from.release() == Syntax.NONE || nesting.codePointAt(0) != from.component())) {
            throw notAnId(id + nesting);
        }
        SegmentEncoder text = open.text();
        text.start(id);
        text.extend(nesting, from);
        int data = rules.hasBinary() ? BinaryData.positionIn(SegmentId.of(id)) : 0;
        if (data > 0) {
            addBinary(text, row, slots, id, data, open.charset());
        } else {
            for (int position = 1; position <= slots.width(); position++) {
                slots.addElement(text, row, position, from);
            }
        }
        open.write(id, text.finish());
    }

    /** The count is of bytes, which another charset or a transform may have changed. */
    private static void addBinary(SegmentEncoder text, Row row, RowSlots slots, String id, int last, Charset charset) {
        for (int position = last + 1; position <= slots.width(); position++) {
            if (!plain(slots.element(row, position), id).isEmpty()) {
                throw new BadFile("segment `" + id + "` has an element " + position + ", but must end with its data")
                        .inRow();
            }
        }
        for (int position = 1; position < last - 1; position++) {
            slots.addElement(text, row, position, InterchangeDelimiters.OF_DATA);
        }
        String data = plain(slots.element(row, last), id);
        String written = plain(slots.element(row, last - 1), id);

        int count = data.getBytes(charset).length;
        text.add(ControlNumbers.isCount(StringValue.of(written), count) ? written.strip() : Integer.toString(count),
                InterchangeDelimiters.OF_DATA);
        text.addVerbatim(data);
    }

    private static String plain(Value value, String segment) {
        return ItemText.of(value, '.', segment);
    }

    private static BadFile notAnId(String tag) {
        return new BadFile("the `seg_id` " + ValueText.quote(tag) + " is not a segment's id").inRow();
    }

    /** The headers that came with the latest row, taken apart anew only when they change. */
    private static final class RowEchoes {
        private final Envelopes envelopes;
        private final @Nullable String section;
        private final String ownName;
        private final String groupName;
        private Value own = Value.NULL;
        private Value group = Value.NULL;
        private @Nullable EchoedHeader ownHeader;
        private @Nullable EchoedHeader groupHeader;
        private MapValue sections = MapValue.EMPTY;

        /** @param section the one that {@code interchange_from_doc} names */
        RowEchoes(Envelopes envelopes, @Nullable String section) {
            this.envelopes = envelopes;
            this.section = section;
            this.ownName = Echo.own(envelopes.interchange().header());
            this.groupName = Echo.own(envelopes.group().header());
        }

        void moveTo(Row row) {
            sections = row.origin().document().sections();
            if (!own.equals(sections.get(ownName))) {
                own = sections.get(ownName);
                ownHeader = EchoedHeader.from(own);
            }
            if (!group.equals(sections.get(groupName))) {
                group = sections.get(groupName);
                groupHeader = EchoedHeader.from(group);
            }
        }

        /** The delimiters in the row's values: those that it was read with, if it was read from this format. */
        InterchangeDelimiters delimitersOr(InterchangeDelimiters others) {
            return ownHeader == null ? others : ownHeader.delimiters();
        }

        /** Whether the row was read from this format. */
        boolean wasRead() {
            return ownHeader != null;
        }

        @Nullable
        EchoedHeader group() {
            return groupHeader;
        }

        /** What the row's interchange header is to be made from: an echo, a section's fields, or null. */
        Value interchange() {
            if (section == null) {
                return own;
            }
            Value behind = sections.get(Echo.behind(section));
            return behind instanceof NullValue ? sections.get(section) : behind;
        }

        /** @param segment the row's id, to name in a failure */
        WritingRules.Heading heading(WritingRules rules, String segment) {
            String id = envelopes.interchange().header();
            EchoedHeader echoed = EchoedHeader.from(interchange());
            if (echoed != null && echoed.id().equals(id)) {
                return rules.echoed(echoed);
            }
            if (section == null || !(interchange() instanceof MapValue fields)) {
                throw new BadFile("segment `" + segment + "` has no `" + id + "` to repeat"
                        + (section == null ? "" : " in the section `" + section + "`")
                        + "; give the output `interchange`");
            }
            try {
                return rules.literal(elements(fields, id));
            } catch (BadFile unfit) {
                throw new BadFile("the section `" + section + "` makes no `" + id + "`: " + unfit.message());
            }
        }

        private static List<String> elements(MapValue fields, String id) {
            int width = fields.entries().keySet().stream().mapToInt(PositionNames.ELEMENTS::position).max().orElse(0);
            return IntStream.rangeClosed(1, width)
                    .mapToObj(position -> ItemText.of(fields.get(PositionNames.ELEMENTS.name(position)), '.', id))
                    .toList();
        }
    }
}
