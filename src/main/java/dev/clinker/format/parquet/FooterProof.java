package dev.clinker.format.parquet;

import dev.clinker.record.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Tells from the footer alone that no value of a field would fail its column, so that it need not be decoded. */
final class FooterProof {
    /** Any number of so many digits is a decimal. */
    private static final int DIGITS_OF_A_DECIMAL = 28;

    private FooterProof() {}

    static boolean fits(Element.Scalar field, ScalarType type, ColumnFit column, List<RowGroup> groups) {
        return column.keepsValues() && groups.stream().allMatch(group -> {
            Statistics statistics = PageReader.chunkOf(field, group).getStatistics();
            return (column.keepsNull() || hasNoNulls(field, statistics)) && isReadable(field, type, statistics);
        });
    }

    static boolean hasNoNulls(Element.Scalar field, @Nullable Statistics statistics) {
        return field.present() == 0
                || (statistics != null && statistics.isSetNull_count() && statistics.getNull_count() == 0);
    }

    /** Statistics leave NaN out, and so prove nothing of floats. */
    private static boolean isReadable(Element.Scalar field, ScalarType type, @Nullable Statistics statistics) {
        if (type.kind() == Kind.DECIMAL) {
            return type.stated().precision() <= DIGITS_OF_A_DECIMAL;
        }
        ScalarType.Direct direct = type.direct();
        if (direct == null || type.kind() == Kind.FLOAT) {
            return type.isText();
        }
        return direct.coversAll() || (statistics != null
                && covers(direct, statistics.getMin_value(), field)
                && covers(direct, statistics.getMax_value(), field));
    }

    private static boolean covers(ScalarType.Direct direct, byte @Nullable [] bound, Element.Scalar field) {
        if (bound == null || bound.length != field.width()) {
            return false;
        }
        ByteBuffer number = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
        return direct.covers(bound.length == Long.BYTES ? number.getLong() : number.getInt());
    }
}
