package dev.clinker.format.schema;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.Feature.Use;
import dev.clinker.record.Column;
import dev.clinker.record.FieldType;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import dev.clinker.yaml.Literal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@code schema}. A key that is absent is null.
 *
 * @param span of its name
 * @param type of each value, where the column is {@code multiple}; {@link Type#ERROR} after a mistake
 * @param rounding how an output drops the digits beyond its {@code scale}
 * @param fallback its {@code default}
 * @param optional whether a file may lack it
 * @param choices its {@code enum}
 */
public record DeclaredColumn(
        String name,
        Span span,
        Type type,
        boolean multiple,
        @Nullable Spanned<String> sourceName,
        @Nullable SourceText path,
        @Nullable DateFormat format,
        @Nullable Integer precision,
        @Nullable Integer scale,
        RoundingMode rounding,
        @Nullable Boolean trim,
        @Nullable Spanned<Literal> fallback,
        boolean required,
        boolean optional,
        @Nullable List<Spanned<Literal>> choices,
        FixedPosition layout,
        List<Use> uses) {

    /** A column that has only a name and a type. */
    public static DeclaredColumn of(String name, Type type, Span span) {
        FixedPosition none = new FixedPosition(null, null, null, null, new Spanned<>(' ', span),
                FixedPosition.Truncation.ERROR, null, null,
                false);
        return new DeclaredColumn(name, span, type, false, null, null, null, null, null, RoundingMode.HALF_EVEN, null,
                null, false, false, null,
                none, List.of());
    }

    /** The name that the file has for it. */
    public String field() {
        return sourceName == null ? name : sourceName.value();
    }

    /** The column as later nodes see it. */
    public Column toColumn() {
        boolean array = multiple && type.kind() != Kind.ERROR;
        Column column = Column.of(name, array ? new Type(Kind.ARRAY, type.nullable(), type.kind()) : type);
        return scale == null || type.kind() != Kind.DECIMAL
                ? column
                : column.knownAs(FieldType.decimal(precision == null ? FieldType.USUAL_PRECISION : precision, scale));
    }

    /** A broken column gets the benefit of the doubt. */
    boolean mayBeMultiple() {
        return multiple || type.kind() == Kind.ERROR;
    }

    public DeclaredColumn withType(Type other) {
        return new DeclaredColumn(name, span, other, multiple, sourceName, path, format, precision, scale, rounding,
                trim,
                fallback, required, optional, choices, layout, uses);
    }

    /** This column, taking the keys that it lacks from its {@code field} in a {@code format_schema}. */
    public DeclaredColumn filledFrom(DeclaredColumn field) {
        DeclaredColumn alike = field.type.kind() == type.kind() ? field : this;
        return new DeclaredColumn(name, span, type, multiple, sourceName, path,
                format == null ? field.format : format,
                precision == null ? alike.precision : precision,
                scale == null ? alike.scale : scale,
                rounding,
                trim == null ? field.trim : trim,
                fallback == null ? field.fallback : fallback,
                required || field.required,
                optional,
                choices == null ? field.choices : choices,
                field.layout, uses);
    }

    public DeclaredColumn withSourceName(Spanned<String> other) {
        return new DeclaredColumn(name, span, type, multiple, other, path, format, precision, scale, rounding, trim,
                fallback,
                required, optional, choices, layout, uses);
    }

    public DeclaredColumn withoutFormat() {
        return new DeclaredColumn(name, span, type, multiple, sourceName, path, null, precision, scale, rounding, trim,
                fallback,
                required, optional, choices, layout, uses);
    }
}
