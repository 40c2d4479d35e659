package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;

import dev.clinker.format.BadFile;
import dev.clinker.record.ValueText;
import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** A part of a file's schema, with the levels at which its columns say that it is there. */
sealed interface Element {
    /** Below this definition level it is null, or something around it is. */
    int present();

    /** @param chunk the place of its column in a row group */
    record Scalar(int present, int repetition, int chunk, SchemaElement type) implements Element {
        private static final int INT96_BYTES = 12;

        Type stored() {
            return required(type.getType());
        }

        /** The bytes of each value in the plain encoding; 0 for booleans and byte arrays. */
        int width() {
            return switch (stored()) {
                case BOOLEAN, BYTE_ARRAY -> 0;
                case INT32, FLOAT -> Integer.BYTES;
                case INT64, DOUBLE -> Long.BYTES;
                case INT96 -> INT96_BYTES;
                case FIXED_LEN_BYTE_ARRAY -> type.getType_length();
            };
        }

        BadFile damaged(String how) {
            return ParquetFile.damaged("its column " + ValueText.quote(required(type.getName())) + " " + how);
        }
    }

    record Struct(int present, List<Named> members) implements Element {}

    /**
     * A list, or a map if each item is a struct of a key and a value.
     *
     * @param repetition the level at which its columns start a further item
     */
    record Repeated(int present, int repetition, Element item, boolean isMap) implements Element {}

    record Named(String name, Element element) {}
}
