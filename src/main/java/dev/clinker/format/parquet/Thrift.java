package dev.clinker.format.parquet;

import dev.clinker.format.FileMemory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.protocol.TMap;
import shaded.parquet.org.apache.thrift.protocol.TProtocolException;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads a footer or a page header, bounding its depth and charging for what is made of it. */
final class Thrift extends TCompactProtocol {
    private static final int MOST_DEPTH = 32;
    private static final int BYTES_PER_OBJECT = 96;

    private final FileMemory memory;
    private int depth;

    private Thrift(InputStream in, long longest, FileMemory memory) throws TException {
        super(new TIOStreamTransport(in), longest, longest);
        this.memory = memory;
    }

    /**
     * Fills {@code structure}.
     *
     * @param limit the most bytes that it may take
     * @param recordSize bounds each string and list, which is allocated before it can be charged
     */
    static void read(TBase<?, ?> structure, InputStream in, long limit, FileMemory memory, int recordSize)
            throws IOException {
        TaggedInputStream upload = new TaggedInputStream(in);
        BoundedInputStream bounded = BoundedInputStream.builder().setInputStream(upload).setMaxCount(limit).get();
        try {
            structure.read(new Thrift(bounded, Math.min(limit, recordSize), memory));
        } catch (TException | IllegalArgumentException | ClassCastException failure) {
            upload.throwIfCauseOf(failure.getCause());
            throw ParquetFile.damaged("its footer or a page's header cannot be read");
        }
    }

    /** A field that a sound file always sets. */
    static <T> T required(@Nullable T field) {
        if (field == null) {
            throw ParquetFile.damaged("its footer or a page's header lacks a field");
        }
        return field;
    }

    @Override
    public TStruct readStructBegin() throws TException {
        enter(0);
        return super.readStructBegin();
    }

    @Override
    public void readStructEnd() throws TException {
        depth--;
        super.readStructEnd();
    }

    /** Sets begin here too. */
    @Override
    public TList readListBegin() throws TException {
        TList list = super.readListBegin();
        enter(list.size);
        return list;
    }

    @Override
    public void readListEnd() {
        depth--;
    }

    @Override
    public void readSetEnd() {
        depth--;
    }

    /** No structure of Parquet's has one. */
    @Override
    public TMap readMapBegin() throws TException {
        throw new TProtocolException(TProtocolException.INVALID_DATA);
    }

    @Override
    public String readString() throws TException {
        String text = super.readString();
        memory.reserve(BYTES_PER_OBJECT / 2 + 2L * text.length());
        return text;
    }

    @Override
    public ByteBuffer readBinary() throws TException {
        ByteBuffer bytes = super.readBinary();
        memory.reserve((long) BYTES_PER_OBJECT + bytes.remaining());
        return bytes;
    }

    private void enter(int items) throws TException {
        if (++depth > MOST_DEPTH) {
            throw new TProtocolException(TProtocolException.DEPTH_LIMIT);
        }
        memory.reserve(BYTES_PER_OBJECT + (long) items * Long.BYTES);
    }
}
