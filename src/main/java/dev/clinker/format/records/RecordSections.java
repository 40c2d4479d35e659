package dev.clinker.format.records;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.SectionFields;
import dev.clinker.format.document.SectionIndex;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.DeclaredSchema.RecordType;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The sections of a source of several record types. Each is read from the lines of one type. Immutable. */
final class RecordSections {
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
                schemas.put(name, new SectionFields(name, section.fields(), source, spellings, diagnostics).schema());
                continue;
            }
            RecordType type = records.types().get(index);
            Schema cells = cellsByType.computeIfAbsent(index, unused -> type.schema().toSchema());
            SectionFields fields = new SectionFields(name,
                    section.fields().stream().map(field -> readAs(field, type, cells, diagnostics)).toList(), source,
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
                throw new BadFile("line %s: section `%s`: %s".formatted(line.line(), section.name(), failure.message()),
                        line.line());
            }
            index.noteLine(section.name(), section.fields().convert(
                    converter -> line.convert(section.cells().indexOf(converter.column().name()), converter),
                    line.line()));
        }
    }

    /** A field that has its column's type is also spelt as the column says, by its {@code format} for one. */
    private static DeclaredColumn readAs(DeclaredColumn field, RecordType type, Schema cells, Diagnostics diagnostics) {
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
            diagnostics.error(Code.INVALID_VALUE, tag.span(), "section `%s` is extracted from `%s`, which is no record "
                    .formatted(section.name().value(), tag.value()) + "type's `tag`")
                    .help("`record_type` takes a type's `tag`, not its `id`")
                    .suggest(tag.value(), tags);
        }
    }
}
