package dev.clinker.format.hl7;

import dev.clinker.diagnostic.Code;
import dev.clinker.format.BadFile;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** An FHS or BHS to write, as its whole text. */
public record BatchHeader(String text) {
    private static final String FILE = "FHS";

    /** A list of the fields from position 1 on. */
    static Shape<BatchHeader> shape(String id) {
        return Shapes.listOf(Shapes.TEXT).refine((list, diagnostics) -> {
            try {
                return Optional.of(of(id, list.value().values()));
            } catch (BadFile unusable) {
                diagnostics.error(Code.INVALID_VALUE, list.span(), unusable.message())
                        .help("the list starts at `f01`, the encoding characters");
                return Optional.empty();
            }
        });
    }

    /**
     * An FHS like the header that a section was extracted from, or else of its fields.
     *
     * @throws BadFile if the section is absent
     */
    static BatchHeader echo(MapValue sections, String section) {
        if (sections.get(Echo.behind(section)) instanceof StringValue header
                && FramingIds.isHeader(FramingIds.at(header.bytes(), header.start(), header.end()))) {
            return new BatchHeader(FILE + header.toString().substring(FramingIds.LENGTH));
        }
        if (!(sections.get(section) instanceof MapValue made)) {
            throw new BadFile("the first row has no section `" + section + "` for `file_header_from_doc`; without that "
                    + "option, an `FHS` is repeated wherever there was one");
        }
        List<String> fields = new ArrayList<>();
        made.entries().forEach((name, value) -> {
            int position = PositionNames.FIELDS.position(name);
            if (position == 0) {
                throw new BadFile("segment `" + FILE + "` has no place for the field `" + name + "` of section `"
                        + section + "`; name its fields `f01`, `f02`…");
            }
            fields.addAll(Collections.nCopies(Math.max(0, position - fields.size()), ""));
            fields.set(position - 1, ItemText.of(value, '.', FILE));
        });
        return of(FILE, fields);
    }

    String trailer(String id, long count) {
        return id + text.charAt(FramingIds.LENGTH) + count;
    }

    private static BatchHeader of(String id, List<String> fields) {
        String characters = fields.isEmpty() ? "" : fields.getFirst();
        SegmentBuilder segment = SegmentBuilder.header(id, Delimiters.USUAL_SEPARATOR, characters);
        for (int position = 2; position <= fields.size(); position++) {
            segment.field(position, fields.get(position - 1));
        }
        return new BatchHeader(segment.toString());
    }
}
