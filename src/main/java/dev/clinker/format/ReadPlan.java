package dev.clinker.format;

import dev.clinker.record.FieldType;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A source's format, options and columns, checked. Immutable. */
public interface ReadPlan {

    /** The columns of every row that its readers give. */
    Schema schema();

    Carrying carrying();

    /** The sections that {@code $doc} can read on its rows, each with its fields. */
    default Map<String, Schema> sections() {
        return Map.of();
    }

    /**
     * The type that a file gives each field, by the name that rows have for it: {@link FieldType#NONE} if it has no
     * such field, and null if each value has its own. In most formats every field is text.
     */
    default Function<String, @Nullable FieldType> fieldTypes(ReadContext context) throws IOException {
        return name -> FieldType.of(Kind.STRING);
    }

    /** Whether a reader opens quickly, and may then be a {@link SplittableReader}. */
    default boolean maySplit() {
        return false;
    }

    FormatReader open(ReadContext context) throws IOException;
}
