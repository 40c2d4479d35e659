package dev.clinker.format.convert;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FileSpellings;
import dev.clinker.format.schema.SplitValues;
import dev.clinker.record.DatePattern;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.NumberText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.yaml.Literal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the converters of one source. The values in a column's {@code default} and {@code enum} are converted here,
 * and may be spelled as the file spells them or in the standard way.
 */
final class ConverterCompiler {
    private final Spellings spellings;
    private final Spellings literalSpellings;
    private final List<DatePattern> dateFormats;
    private final FileSpellings file;
    private final Diagnostics diagnostics;

    ConverterCompiler(Spellings spellings, List<DatePattern> dateFormats, FileSpellings file, Diagnostics diagnostics) {
        this.spellings = spellings;
        this.literalSpellings = new Spellings(spellings.separators(), List.of(), spellings.trim(),
                Spellings.Empty.IS_TEXT, spellings.extra());
        this.dateFormats = List.copyOf(dateFormats);
        this.file = file;
        this.diagnostics = diagnostics;
    }

    Converter compile(DeclaredColumn column, @Nullable SplitValues split) {
        ElementConverter element = new ElementConverter(column, spellings, dateFormats, file);
        if (column.type().kind() == Kind.ERROR) {
            return new Converter(column, element, null, null, null);
        }
        Splitter splitter = split == null ? null : new Splitter(split);
        Choices choices = choices(column);
        Value fallback = Optional.ofNullable(column.fallback())
                .flatMap(literal -> convert("default", literal, column,
                        (reader, raw) -> new Converter(column, reader, splitter, choices, null).unblamed(raw)))
                .orElse(null);
        return new Converter(column, element, splitter, choices, fallback);
    }

    private @Nullable Choices choices(DeclaredColumn column) {
        List<Spanned<Literal>> listed = column.choices();
        if (listed == null) {
            return null;
        }
        List<Value> values = listed.stream()
                .flatMap(literal -> convert("enum", literal, column, ElementConverter::convert).stream())
                .toList();
        return values.size() == listed.size() ? new Choices(column.type().kind(), values) : null;
    }

    private Optional<Value> convert(String key, Spanned<Literal> literal, DeclaredColumn column,
            BiFunction<ElementConverter, RawValue, Value> conversion) {
        RawValue raw = raw(literal.value(), column.type().kind());
        try {
            ElementConverter own = new ElementConverter(column, literalSpellings, dateFormats, FileSpellings.NONE);
            return Optional.of(conversion.apply(own, raw));
        } catch (RecordFailure asTheFileSpells) {
            try {
                ElementConverter standard = new ElementConverter(column.withoutFormat(), Spellings.STANDARD, List.of(),
                        FileSpellings.NONE);
                return Optional.of(conversion.apply(standard, raw));
            } catch (RecordFailure inTheStandardWay) {
                diagnostics.error(Code.INVALID_VALUE, literal.span(), "the `" + key + "` of column `" + column.name()
                        + "` does not suit it: " + asTheFileSpells.message().split("; ", 2)[0]);
                return Optional.empty();
            }
        }
    }

    private static RawValue raw(Literal literal, Kind kind) {
        if (literal.text() == null || literal.value() instanceof NullValue) {
            return new RawValue.Plain(literal.value());
        }
        StringValue text = StringValue.of(literal.text());
        if (kind == Kind.STRING) {
            return new RawValue.Plain(text);
        }
        boolean digits = literal.value().kind().isNumber() && NumberText.isNumber(text.bytes(), 0, text.end());
        return digits ? new RawValue.Digits(text) : new RawValue.Plain(literal.value());
    }
}
