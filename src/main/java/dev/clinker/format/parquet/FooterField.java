package dev.clinker.format.parquet;

import dev.clinker.format.ReadContext;
import dev.clinker.record.FieldType;
import dev.clinker.record.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A field as a file's footer describes it, with structs flattened to dotted names.
 *
 * @param type of the kind {@code ERROR} if no column can hold its values
 * @param nullable whether the footer allows a null in it or, in a list, among its items
 */
public record FooterField(String name, FieldType type, boolean nullable) {
    private static final int BYTES_OF_A_FIELD = 128;

    /** All of a file's, in order. Nothing but the footer is read. */
    public static List<FooterField> of(ReadContext context) throws IOException {
        try (ParquetFile file = ParquetFile.open(context)) {
            List<FooterField> fields = new ArrayList<>();
            FileSchema.of(file.schema()).forEach(field -> add(field.name(), field.element(), file, fields));
            return fields;
        }
    }

    private static void add(String name, Element element, ParquetFile file, List<FooterField> fields) {
        file.memory().reserve(BYTES_OF_A_FIELD + 2L * name.length());
        if (element instanceof Element.Struct struct) {
            struct.members().forEach(member -> add(name + "." + member.name(), member.element(), file, fields));
            return;
        }
        FieldType type = typeOf(element);
        boolean nullItems = type.isList() && element instanceof Element.Repeated list
                && list.item().present() > list.present() + 1;
        fields.add(new FooterField(name, type, element.present() > 0 || nullItems));
    }

    static FieldType typeOf(Element element) {
        return switch (element) {
            case Element.Scalar scalar -> ScalarType.of(scalar, null).stated();
            case Element.Struct struct -> FieldType.of(
                    struct.members().stream().anyMatch(member -> typeOf(member.element()).kind() == Kind.ERROR)
                            ? Kind.ERROR
                            : Kind.MAP);
            case Element.Repeated list -> {
                FieldType item = typeOf(list.item());
                if (item.kind() == Kind.ERROR || list.isMap()) {
                    yield item.kind() == Kind.ERROR ? item : FieldType.of(Kind.MAP);
                }
                yield list.item() instanceof Element.Scalar ? item.inList() : FieldType.of(Kind.ARRAY);
            }
        };
    }
}
