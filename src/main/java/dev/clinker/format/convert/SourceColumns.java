package dev.clinker.format.convert;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.schema.SplitValues;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A source's columns, ready to convert.
 *
 * @param converters by position in {@code schema}
 */
public record SourceColumns(Schema schema, List<Converter> converters, Undeclared undeclared) {
    /** Compiles the declared columns, refusing a {@code default} or an {@code enum} that does not convert. */
    public static SourceColumns compile(SourceDeclaration source, Spellings spellings, Diagnostics diagnostics) {
        return compile(source.schema().columns(), source, spellings, diagnostics);
    }

    /** The same, for a format that works out or adjusts the columns itself. */
    public static SourceColumns compile(List<DeclaredColumn> columns, SourceDeclaration source, Spellings spellings,
            Diagnostics diagnostics) {
        Map<String, SplitValues> splits = splitsByField(source);
        ConverterCompiler compiler = new ConverterCompiler(spellings, source.dateFormats(), source.file(),
                diagnostics);
        return new SourceColumns(
                new Schema(columns.stream().map(DeclaredColumn::toColumn).toList()),
                columns.stream().map(column -> compiler.compile(column, splits.get(column.field()))).toList(),
                new Undeclared(source.onUnmapped(), columns, spellings.trim()));
    }

    /** For a format whose fields hold only text: refuses a {@code multiple} column that nothing cuts. */
    public static void requireSplitValues(SourceDeclaration source, Diagnostics diagnostics) {
        Map<String, SplitValues> splits = splitsByField(source);
        for (DeclaredColumn column : source.schema().columns()) {
            if (column.multiple() && source.splitValues().complete() && !splits.containsKey(column.field())) {
                diagnostics.error(Code.CONFLICT, column.span(), "column `" + column.name() + "` is `multiple`, but "
                        + "`split_values` does not say how to cut its text")
                        .help("beside `schema`, add `split_values: [" + column.field() + "]`");
            }
        }
    }

    public List<DeclaredColumn> declared() {
        return converters.stream().map(Converter::column).toList();
    }

    private static Map<String, SplitValues> splitsByField(SourceDeclaration source) {
        return source.splitValues().values().stream()
                .collect(Collectors.toMap(entry -> entry.field().value(), entry -> entry));
    }
}
