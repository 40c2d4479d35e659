package dev.clinker.format.parquet;

import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.Spool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.xerial.snappy.Snappy;

/** The compressed pages of one column in one row group, which wait in a spool until the group is written. */
final class ChunkBuffer implements PageWriter {
    /** The most bytes of a string that the footer keeps as a column's least or greatest. */
    private static final int LONGEST_STATISTIC = 64;

    private final WrittenColumn column;
    private final Statistics<?> statistics;
    private final Set<org.apache.parquet.format.Encoding> encodings = EnumSet
            .noneOf(org.apache.parquet.format.Encoding.class);
    private final Spool pages;
    private byte[] dictionaryPage = {};
    private long storedBytes;
    private long plainBytes;
    private long entries;

    ChunkBuffer(WrittenColumn column, PrimitiveType type, Spool pages) {
        this.column = column;
        this.pages = pages;
        this.statistics = Statistics.createStats(type);
    }

    /** Writes the pages, which start at {@code position} in the file, and gives their entry for the footer. */
    ColumnChunk writeTo(OutputStream out, long position) throws IOException {
        out.write(dictionaryPage);
        try (pages) {
            PayloadCursor page = pages.payloads();
            while (page.advance()) {
                out.write(page.bytes(), page.payloadStart(), page.payloadEnd() - page.payloadStart());
            }
        }
        ColumnMetaData chunk = new ColumnMetaData(column.storage().inFooter, List.copyOf(encodings), column.path(),
                CompressionCodec.SNAPPY, entries, plainBytes, storedBytes, position + dictionaryPage.length);
        if (dictionaryPage.length > 0) {
            chunk.setDictionary_page_offset(position);
        }
        chunk.setStatistics(ParquetMetadataConverter.toParquetStatistics(statistics, LONGEST_STATISTIC));
        return new ColumnChunk(0).setMeta_data(chunk);
    }

    @Override
    public void writePage(BytesInput bytes, int values, int rows, Statistics<?> pageStatistics, SizeStatistics sizes,
            GeospatialStatistics shapes, Encoding repetitions, Encoding definitions, Encoding encoding)
            throws IOException {
        writePage(bytes, values, rows, pageStatistics, repetitions, definitions, encoding);
    }

    @Deprecated
    @Override
    public void writePage(BytesInput bytes, int values, Statistics<?> pageStatistics, Encoding repetitions,
            Encoding definitions, Encoding encoding) {
        throw new IllegalStateException("the library's encoders always count a page's rows");
    }

    @Override
    public void writePage(BytesInput bytes, int values, int rows, Statistics<?> pageStatistics, Encoding repetitions,
            Encoding definitions, Encoding encoding) throws IOException {
        PageHeader header = new PageHeader().setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(values, note(encoding), note(definitions), note(repetitions)));
        byte[] page = page(header, bytes);
        pages.add(page, 0, page.length);
        statistics.mergeStatistics(pageStatistics);
        entries += values;
    }

    @Override
    public void writeDictionaryPage(DictionaryPage dictionary) throws IOException {
        PageHeader header = new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(
                new DictionaryPageHeader(dictionary.getDictionarySize(), note(dictionary.getEncoding())));
        dictionaryPage = page(header, dictionary.getBytes());
    }

    @Override
    public void writePageV2(int rows, int nulls, int values, BytesInput repetitions, BytesInput definitions,
            Encoding encoding, BytesInput data, Statistics<?> pageStatistics) {
        throw new IllegalStateException("only pages of the first version are asked for, which every reader knows");
    }

    long plainBytes() {
        return plainBytes;
    }

    @Override
    public long getMemSize() {
        return storedBytes;
    }

    @Override
    public long allocatedSize() {
        return storedBytes;
    }

    @Override
    public String memUsageString(String prefix) {
        return prefix + storedBytes;
    }

    private org.apache.parquet.format.Encoding note(Encoding encoding) {
        org.apache.parquet.format.Encoding inFooter = org.apache.parquet.format.Encoding.valueOf(encoding.name());
        encodings.add(inFooter);
        return inFooter;
    }

    private byte[] page(PageHeader header, BytesInput content) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(content.size()));
        content.writeAllTo(plain);
        byte[] stored = Snappy.compress(plain.toByteArray());
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        Util.writePageHeader(header.setUncompressed_page_size(plain.size()).setCompressed_page_size(stored.length)
                .setCrc(Page.checksum(stored)), page);
        plainBytes += page.size() + plain.size();
        page.write(stored);
        storedBytes += page.size();
        return page.toByteArray();
    }
}
