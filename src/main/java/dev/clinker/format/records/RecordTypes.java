package dev.clinker.format.records;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.SectionFields;
import dev.clinker.format.document.SectionIndex;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.DeclaredSchema.RecordType;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.DeclaredSchema.Trailer;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    /** The sections of a source of several record types. Each is read from the lines of one type. Immutable. */
    static final class RecordSections {
        private final Map<String, Schema> schemas = new LinkedHashMap<>();
        /** By the index of the type. */
        private final Map<Integer, List<Section>> byType = new HashMap<>();

        /** @param cells where the type has each of its columns */
        private record Section(String name, SectionFields fields, Schema cells) {}

        /** @param declared those that are extracted by {@code record_type} */
        RecordSections(List<Envelope.Section> declared, Records records, SourceDeclaration source,
                Spellings spellings, Diagnostics diagnostics) {
            Map<String, Integer> indexes = new LinkedHashMap<>();
            for (int index = 0; index < records.types().size(); index++) {
                indexes.put(records.types().get(index).tag().value(), index);
            }
            Map<Integer, Schema> cellsByType = new HashMap<>();
            for (Envelope.Section section : declared) {
                String name = section.name().value();
                Integer index = indexes.get(section.extract().target().value());
                if (index == null) {
                    reportUnknownTag(section, indexes.keySet(), records.complete(), diagnostics);
                    schemas.put(name,
                            new SectionFields(name, section.fields(), source, spellings, diagnostics).schema());
                    continue;
                }
                RecordType type = records.types().get(index);
                Schema cells = cellsByType.computeIfAbsent(index, unused -> type.schema().toSchema());
                SectionFields fields = new SectionFields(name,
                        section.fields().stream().map(field -> readAs(field, type, cells, diagnostics)).toList(),
                        source,
                        spellings, diagnostics);
                schemas.put(name, fields.schema());
                byType.computeIfAbsent(index, unused -> new ArrayList<>()).add(new Section(name, fields, cells));
            }
        }

        Map<String, Schema> schemas() {
            return Collections.unmodifiableMap(schemas);
        }

        /** The indexes of the types that sections are extracted from. */
        Set<Integer> types() {
            return byType.keySet();
        }

        /**
         * Notes the sections that a line of this type gives.
         *
         * @throws BadFile if the line does not fit its type, or a field does not convert
         */
        void extract(int type, TaggedLines line, SectionIndex index) {
            for (Section section : byType.getOrDefault(type, List.of())) {
                try {
                    line.check();
                } catch (RecordFailure failure) {
                    throw new BadFile(
                            "line %s: section `%s`: %s".formatted(line.line(), section.name(), failure.message()),
                            line.line());
                }
                index.noteLine(section.name(), section.fields().convert(
                        converter -> line.convert(section.cells().indexOf(converter.column().name()), converter),
                        line.line()));
            }
        }

        /** A field that has its column's type is also spelt as the column says, by its {@code format} for one. */
        private static DeclaredColumn readAs(DeclaredColumn field, RecordType type, Schema cells,
                Diagnostics diagnostics) {
            int cell = cells.indexOf(field.name());
            if (cell >= 0) {
                DeclaredColumn column = type.schema().columns().get(cell);
                return column.type().kind() == field.type().kind() ? field.filledFrom(column) : field;
            }
            if (type.schema().complete()) {
                diagnostics.error(Code.UNKNOWN_COLUMN, field.span(), "the record type `%s` has no column `%s`"
                        .formatted(type.id().value(), field.name())).suggest(field.name(), cells.names());
            }
            return field;
        }

        private static void reportUnknownTag(Envelope.Section section, Set<String> tags, boolean allKnown,
                Diagnostics diagnostics) {
            Spanned<String> tag = section.extract().target();
            if (allKnown) {
                diagnostics
                        .error(Code.INVALID_VALUE, tag.span(),
                                "section `%s` is extracted from `%s`, which is no record "
                                        .formatted(section.name().value(), tag.value()) + "type's `tag`")
                        .help("`record_type` takes a type's `tag`, not its `id`")
                        .suggest(tag.value(), tags);
            }
        }
    }
}
