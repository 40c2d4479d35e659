package dev.clinker.format.edi.interchange;

import dev.clinker.format.BadFile;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The headers that came with the latest row, taken apart anew only when they change. */
final class RowEchoes {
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
    Delimiters delimitersOr(Delimiters others) {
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
                    + (section == null ? "" : " in the section `" + section + "`") + "; give the output `interchange`");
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
