package dev.clinker.format.edifact;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.interchange.EnvelopeRules;
import dev.clinker.format.edi.interchange.InterchangeBuildPlan;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.interchange.OutputOptions;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.format.text.Repertoire;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.NullValue;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The defaults and limits of the UNB, UNG and UNH that {@code set} makes. */
record EdifactEnvelopes(OutputOptions options, boolean writesUna) implements EnvelopeRules {
    private static final int SYNTAX = 1;
    /** The same in a UNB and a UNG. */
    private static final int SENDER = 2;
    private static final int RECEIVER = 3;
    private static final int STAMP = 4;
    private static final int GROUP_KIND = 1;
    private static final int GROUP_AGENCY = 6;
    private static final int GROUP_VERSION = 7;
    private static final int TYPE = 2;
    private static final Pattern COUNTER = Pattern.compile("(.*?)([0-9]+)");

    BuildPlan plan(OutputBlocks set, Diagnostics diagnostics) {
        int errors = diagnostics.errorCount();
        BlockSegments segments = InterchangeBuildPlan.segmentsOf(set, Unb.ENVELOPES, new EdifactReadingRules(), "+:'",
                options, diagnostics);
        // After a mistake in a path, whatever is missing may be what that path meant.
        if (diagnostics.errorCount() == errors) {
            SegmentTemplate header = segments.header(Unb.ID);
            InterchangeBuildPlan.require(header, diagnostics, SYNTAX, SENDER, RECEIVER, Unb.CONTROL);
            InterchangeBuildPlan.requireType(segments, Unb.ENVELOPES, EdifactWritingRules.TYPE_OPTION, options,
                    diagnostics);
            HeaderSegment.checkConstants(header, set.envelope(), known -> controlNumber(known, Unb.CONTROL),
                    diagnostics);
            if (header.itemsOf(SYNTAX).size() == 1) {
                diagnostics.error(Code.CONFLICT, header.itemsOf(SYNTAX).getFirst().path().span(),
                        "the block `envelope` must set both `UNB01-1`, such as 'UNOC', and `UNB01-2`, such as 3");
            }
        }
        return new InterchangeBuildPlan(EdifactWritingRules.EXTENSION, EdifactWritingRules.MEDIA_TYPE, Unb.ENVELOPES,
                this,
                segments, Set.of(), false);
    }

    /** A path to a part of the type takes the place of that part of the option. */
    @Override
    public void completeMessage(HeaderSegment message) {
        String[] parts = StringUtils.splitPreserveAllTokens(Objects.requireNonNullElse(options.messageType(), ""), ':');
        for (int part = 1; part <= parts.length; part++) {
            if (message.get(TYPE, part) instanceof NullValue) {
                message.set(TYPE, part, parts[part - 1]);
            }
        }
        message.require(TYPE);
    }

    @Override
    public SegmentSpeller openInterchange(HeaderSegment header, HeaderSegment group, DateTimeValue jobStart,
            ByteBuilder out) {
        header.require(SYNTAX, SENDER, RECEIVER);
        return open(header, Unb.DEFAULTS, US_ASCII, jobStart, out);
    }

    /**
     * As {@link #openInterchange}, with any delimiters.
     *
     * @param otherwise the charset, unless the header or an option names one
     */
    SegmentSpeller open(HeaderSegment header, InterchangeDelimiters advised, Charset otherwise, DateTimeValue jobStart,
            ByteBuilder out) {
        Unb unb = new Unb(
                List.of(header.text(SYNTAX, 1) + Character.toString(advised.component()) + header.text(SYNTAX, 2)),
                advised);
        InterchangeDelimiters marks = unb.delimiters();
        Charset encoding = options.text().encoding();
        SegmentSpeller speller = new SegmentSpeller(
                new SegmentSpeller.Separators(marks.element(), marks.repetition(), marks.component(), Syntax.NONE),
                options.text().ending(marks.terminator()),
                new Repertoire(encoding == null ? unb.charset(otherwise) : encoding));
        IntStream.of(marks.element(), marks.repetition(), marks.component(), marks.release(), marks.terminator())
                .filter(mark -> mark != Syntax.NONE && mark <= Byte.MAX_VALUE)
                .forEach(mark -> release(mark, marks, speller));
        speller.forbid('\r', null);
        speller.forbid('\n', null);
        speller.into(out);
        if (writesUna) {
            speller.start(Unb.ADVICE + StringUtils.chop(marks.characters()), 0);
            speller.end();
        }
        stamp(header, header, jobStart);
        header.write(speller);
        return speller;
    }

    @Override
    public void completeGroup(HeaderSegment group, HeaderSegment interchange, HeaderSegment message,
            DateTimeValue jobStart) {
        group.fallBack(GROUP_KIND, message.text(TYPE, 1));
        group.fallBack(SENDER, interchange.text(SENDER, 1), interchange.text(SENDER, 2));
        group.fallBack(RECEIVER, interchange.text(RECEIVER, 1), interchange.text(RECEIVER, 2));
        stamp(group, interchange, jobStart);
        group.fallBack(GROUP_AGENCY, message.text(TYPE, 4));
        group.fallBack(GROUP_VERSION, message.text(TYPE, 2), message.text(TYPE, 3));
    }

    @Override
    public String controlNumber(HeaderSegment header, int position) {
        return fitting(header.text(position, 1), header.item(position));
    }

    /** Counts up the digits at its end, which keep their width. */
    @Override
    public String next(String controlNumber, OutputBlocks.Item item) {
        Matcher parts = COUNTER.matcher(controlNumber);
        if (!parts.matches()) {
            throw item.unwritable("a further envelope needs the next number, but this one does not end in digits");
        }
        String digits = Objects.requireNonNull(parts.group(2));
        if (controlNumber.equals("999999999")) {
            return "1";
        }
        return fitting(parts.group(1) + StringUtils.leftPad(Long.toString(Long.parseLong(digits) + 1), digits.length(),
                '0'), item);
    }

    private static void release(int mark, InterchangeDelimiters marks, SegmentSpeller speller) {
        if (marks.release() == Syntax.NONE) {
            speller.forbid(mark, null);
        } else {
            speller.escape(mark, Character.toString(marks.release()) + Character.toString(mark));
        }
    }

    private static String fitting(String controlNumber, OutputBlocks.Item item) {
        if (controlNumber.length() > EdifactWritingRules.LONGEST_CONTROL) {
            throw item.unwritable(
                    "a control reference has at most " + EdifactWritingRules.LONGEST_CONTROL + " characters");
        }
        return controlNumber;
    }

    /** A date-time given as the date also gives the time. */
    private static void stamp(HeaderSegment header, HeaderSegment interchange, DateTimeValue jobStart) {
        header.stamp(STAMP, 2, ItemText.MINUTE, header.get(STAMP, 1) instanceof DateTimeValue given ? given : jobStart);
        header.stamp(STAMP, 1, interchange.text(SYNTAX, 2).equals("4") ? ItemText.DATE : ItemText.SHORT_DATE, jobStart);
    }
}
