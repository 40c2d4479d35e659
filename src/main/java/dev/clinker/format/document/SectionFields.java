package dev.clinker.format.document;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;

/** The declared fields of one section, ready to convert. Immutable. */
public final class SectionFields {
    private static final List<Type> TYPES = List.of(Type.STRING, Type.INT, Type.FLOAT, Type.DECIMAL, Type.BOOL,
            Type.DATE, Type.DATE_TIME);

    /** A mapping from each field's name to its type. */
    public static final Shape<List<DeclaredColumn>> SHAPE = Shapes.mapOf(Shapes.oneOf(TYPES, Type::toString))
            .map(SectionFields::declared);

    private final String section;
    private final SourceColumns columns;

    /** @param spellings the source's; whatever they say, an empty field is null */
    public SectionFields(String section, List<DeclaredColumn> fields, SourceDeclaration source, Spellings spellings,
            Diagnostics diagnostics) {
        this.section = section;
        this.columns = SourceColumns.compile(fields, source, spellings.withEmpty(Spellings.Empty.IS_NULL), diagnostics);
    }

    public Schema schema() {
        return columns.schema();
    }

    /**
     * Every field in declared order, sharing no bytes with the file.
     *
     * @param reader gives a field its value by one of its converter's methods
     * @param line where the section is, or 0
     * @throws BadFile if a value does not convert
     */
    public MapValue convert(Function<Converter, Value> reader, long line) {
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        for (Converter converter : columns.converters()) {
            String name = converter.column().name();
            try {
                fields.put(name, Values.detach(reader.apply(converter)));
            } catch (RecordFailure failure) {
                throw unconvertible(name, failure, line);
            }
        }
        return new MapValue(fields);
    }

    /** The advice in a converter's message is about columns, and a field has none of their keys. */
    private BadFile unconvertible(String field, RecordFailure failure, long line) {
        String problem = failure.message().substring(failure.message().indexOf("`: ") + "`: ".length());
        int advice = problem.lastIndexOf("; ");
        boolean hasAdvice = advice > problem.indexOf('`', 1);
        return new BadFile((line == 0 ? "" : "line " + line + ": ") + "field `" + field + "` of section `" + section
                + "`: " + (hasAdvice ? problem.substring(0, advice) : problem) + "; declare it as `string` to read it "
                + "as it is", line);
    }

    /** A field whose type is broken still exists, so that nothing more is said where it is read. */
    private static List<DeclaredColumn> declared(MappingEntries<Type> entries) {
        Map<String, Type> types = entries.values();
        return entries.keys().stream()
                .map(key -> DeclaredColumn.of(key.value(), types.getOrDefault(key.value(), Type.ERROR).orNull(),
                        key.span()))
                .toList();
    }
}
