package dev.clinker.format.records;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.DeclaredSchema.RecordType;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.DeclaredSchema.Trailer;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of record in a source's files, by their tags. Immutable. */
public final class RecordTypes {
    private final RowShapes shapes;
    private final RecordSections sections;
    private final Map<StringValue, Tagged> byTag = new LinkedHashMap<>();

    /**
     * @param index among the declared types
     * @param counts the cells that hold the number of body lines; only a trailer has any
     */
    record Tagged(int index, String id, RowShape shape, List<Count> counts) {
        boolean isTrailer() {
            return !counts.isEmpty();
        }
    }

    record Count(int cell, Converter converter) {}

    /**
     * Refuses what a file of several types cannot have, whatever its format.
     *
     * @param declared the sections that are extracted by {@code record_type}
     */
    public RecordTypes(Records records, List<Envelope.Section> declared, SourceDeclaration source, Spellings spellings,
            Diagnostics diagnostics) {
        this.sections = new RecordSections(declared, records, source, spellings, diagnostics);
        refuseMultiple(records, source, diagnostics);
        this.shapes = RowShapes.compile(source, spellings, diagnostics);
        Map<String, List<Trailer>> trailers = records.trailers().stream()
                .collect(Collectors.groupingBy(trailer -> trailer.record().value()));
        for (int index = 0; index < shapes.shapes().size(); index++) {
            RecordType type = records.types().get(index);
            String id = type.id().value();
            List<Count> counts = trailers.getOrDefault(id, List.of()).stream()
                    .map(trailer -> count(type, trailer.count(), source, spellings, diagnostics))
                    .toList();
            byTag.put(StringValue.of(type.tag().value()), new Tagged(index, id, shapes.shapes().get(index), counts));
        }
    }

    /** The fields of each section. */
    public Map<String, Schema> sectionSchemas() {
        return sections.schemas();
    }

    RecordSections sections() {
        return sections;
    }

    public RowShapes shapes() {
        return shapes;
    }

    /** Which of the declared types has the tag, counting from 0; -1 if none has. */
    public int indexOf(StringValue tag) {
        Tagged type = byTag.get(tag);
        return type == null ? -1 : type.index();
    }

    @Nullable
    Tagged withTag(StringValue tag) {
        return byTag.get(tag);
    }

    List<String> tags() {
        return byTag.keySet().stream().map(StringValue::toString).toList();
    }

    List<Tagged> trailers() {
        return byTag.values().stream().filter(Tagged::isTrailer).toList();
    }

    /** A count is read as an int, whatever type its column has. */
    private static Count count(RecordType type, Spanned<String> name, SourceDeclaration source, Spellings spellings,
            Diagnostics diagnostics) {
        List<DeclaredColumn> asInt = List.of(DeclaredColumn.of(name.value(), Type.INT, name.span()));
        return new Count(type.schema().toSchema().indexOf(name.value()),
                SourceColumns.compile(asInt, source, spellings, diagnostics).converters().getFirst());
    }

    private static void refuseMultiple(Records records, SourceDeclaration source, Diagnostics diagnostics) {
        String unsupported = " is not supported in a file of several record types";
        String help = "read the text whole, and cut it with `split` in a transform";
        Stream.concat(Stream.of(source.schema()), records.types().stream().map(RecordType::schema))
                .flatMap(schema -> schema.columns().stream())
                .filter(DeclaredColumn::multiple)
                .forEach(column -> diagnostics.error(Code.NOT_SUPPORTED, column.span(), "`multiple` on column `"
                        + column.name() + "`" + unsupported).help(help));
        source.splitValues().values().forEach(entry -> diagnostics
                .error(Code.NOT_SUPPORTED, entry.field().span(), "`split_values`" + unsupported).help(help));
    }
}
