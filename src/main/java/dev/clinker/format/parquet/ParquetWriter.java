package dev.clinker.format.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.format.FileMemory;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file, a row group at a time. No size depends on the job's memory, so the same rows give the same bytes.
 */
final class ParquetWriter implements FormatWriter {
    /** In the form that other readers parse. It counts changes to this writer, not releases. */
    private static final String WRITER = "clinker version 1.0.0 (build 0)";
    private static final int GROUP_BYTES = 4 << 20;
    private static final int BYTES_BETWEEN_LOOKS = 128 * 1024;
    /** Encoders hold about as much again as they have encoded. */
    private static final int MEMORY_PER_BYTE = 2;
    private static final int MEMORY_PER_ENCODER = 8 * 1024;
    /** The least and the greatest value of a group are kept whole, as is a dictionary that was given up. */
    private static final int COPIES_OF_A_ROW = 3;
    private static final int SHARE_FOR_LONG_ROWS = 4;
    private static final int MEMORY_PER_FOOTER_ENTRY = 400;

    private final List<WrittenColumn> columns;
    private final CountingOutputStream out;
    private final FileMemory groupMemory;
    private final FileMemory footerMemory;
    private final SpillSpace spill;
    private final List<RowGroup> written = new ArrayList<>();
    private final Value[] admitted;
    private @Nullable RowGroupBuffer group;
    private long bytesSinceLook;
    private long longestRow;

    ParquetWriter(List<WrittenColumn> columns, WriteContext context) throws IOException {
        this.columns = columns;
        this.out = new CountingOutputStream(context.out());
        this.groupMemory = new FileMemory(context.resources(), "a page of each column of the Parquet output");
        this.footerMemory = new FileMemory(context.resources(), "the footer of the Parquet output");
        this.spill = context.resources().spill();
        this.admitted = new Value[columns.size()];
        out.write(ParquetFile.MAGIC.getBytes(US_ASCII));
    }

    @Override
    public void write(Row row) throws IOException {
        for (int column = 0; column < admitted.length; column++) {
            admitted[column] = columns.get(column).admit(row.get(column));
        }
        if (group == null) {
            chargeForGroup(0);
            group = new RowGroupBuffer(columns, spill);
        }
        long bytes = group.add(admitted);
        Arrays.fill(admitted, Value.NULL);
        longestRow = Math.max(longestRow, bytes);
        bytesSinceLook += bytes;
        if (bytesSinceLook >= BYTES_BETWEEN_LOOKS) {
            bytesSinceLook = 0;
            if (group.bytes() >= GROUP_BYTES) {
                endGroup();
            } else {
                chargeForGroup(group.openBytes());
            }
        }
    }

    @Override
    public void finish() throws IOException {
        endGroup();
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        columns.forEach(column -> schema.addAll(column.elements()));
        long rows = written.stream().mapToLong(RowGroup::getNum_rows).sum();
        FileMetaData footer = new FileMetaData(1, schema, rows, written)
                .setCreated_by(WRITER)
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        long start = out.getByteCount();
        Util.writeFileMetaData(footer, out);
        EndianUtils.writeSwappedInteger(out, Math.toIntExact(out.getByteCount() - start));
        out.write(ParquetFile.MAGIC.getBytes(US_ASCII));
        footerMemory.close();
    }

    private void chargeForGroup(long openBytes) {
        // Capped, so that a small `memory.limit` still writes any record, but many outputs cannot each hold one.
        long forLongRows = Math.min(longestRow * COPIES_OF_A_ROW, spill.memory().limit() / SHARE_FOR_LONG_ROWS);
        long needed = openBytes * MEMORY_PER_BYTE + (long) columns.size() * MEMORY_PER_ENCODER + forLongRows;
        groupMemory.reserve(Math.max(0, needed - groupMemory.bytes()));
    }

    private void endGroup() throws IOException {
        if (group != null) {
            written.add(group.writeTo(out, out.getByteCount()));
            group = null;
            longestRow = 0;
            groupMemory.close();
            footerMemory.reserve((long) columns.size() * MEMORY_PER_FOOTER_ENTRY);
        }
    }
}
