package dev.clinker.format.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clinker.format.BadFile;
import dev.clinker.format.FileMemory;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Resources;
import dev.clinker.format.text.FileSignature;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.ValueText;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The parts of one workbook, and the memory that reading it holds. Closing it ends every part. */
final class Archive implements Closeable {
    private static final int SEARCH_BYTES = 64 * 1024;

    private final ZipFile zip;
    private final ArchiveChannel channel;
    private final Resources resources;
    private final FileMemory memory;
    private final Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** How much of each part counts as expanded, however often it is read. */
    private final Map<String, Long> counted = new HashMap<>();
    private final Set<InputStream> streams = new HashSet<>();
    private long expanded;

    private Archive(ArchiveChannel channel, Resources resources, FileMemory memory) throws IOException {
        this.channel = channel;
        this.resources = resources;
        this.memory = memory;
        try {
            zip = ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
        } catch (IOException failure) {
            throw blame(failure, "its list of parts cannot be read");
        }
        channel.stopCharging();
        zip.getEntries().asIterator().forEachRemaining(entry -> entries.put(entry.getName(), entry));
    }

    static Archive open(ReadContext context) throws IOException {
        FileSignature signature = FileSignature.of(context.input());
        if (signature != FileSignature.ZIP) {
            throw signature.insteadOf("an xlsx workbook");
        }
        SeekableByteChannel upload = context.openForRandomAccess();
        FileMemory memory = new FileMemory(context.resources(), "the workbook's shared strings and indexes");
        try {
            return new Archive(new ArchiveChannel(upload, memory), context.resources(), memory);
        } catch (IOException | RuntimeException failure) {
            memory.close();
            IOUtils.closeQuietly(upload);
            throw failure;
        }
    }

    static BadFile damaged(String how) {
        return new BadFile("the workbook is cut off or damaged: " + how + "; save it again and upload the whole file");
    }

    /** For whatever is kept while the sheet is read. */
    FileMemory memory() {
        return memory;
    }

    boolean has(String name) {
        return entries.containsKey(name);
    }

    /** A part that will be read to its end, so that one too large fails at once. */
    PartReader part(String name) throws IOException {
        countUpTo(entry(name), entry(name).getSize());
        return top(name);
    }

    /** A part of which only the start may be read. */
    PartReader top(String name) throws IOException {
        return new PartReader(name, content(name), this, resources);
    }

    /** Whether the ASCII word stands anywhere in the part. That is several times quicker to learn than parsing it. */
    boolean mentions(String name, String word) throws IOException {
        try (TextInput text = TextInput.of(content(name), null, resources)) {
            do {
                text.advance(Math.max(text.start(), text.end() - word.length()), 0);
                text.fill(SEARCH_BYTES);
                if (new String(text.bytes(), text.start(), text.available(), ISO_8859_1).contains(word)) {
                    return true;
                }
            } while (!text.ended());
            return false;
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    BadFile unreadable(String name, Exception failure) throws IOException {
        return blame(failure, "its part " + ValueText.quote(name) + " cannot be read");
    }

    /** Damage is the file's fault, but a failure to read the upload is the server's, and is thrown. */
    private BadFile blame(Exception failure, String how) throws IOException {
        channel.throwIfFailed(failure);
        return damaged(how);
    }

    @Override
    public void close() throws IOException {
        memory.close();
        List.copyOf(streams).forEach(IOUtils::closeQuietly);
        zip.close();
    }

    private ZipArchiveEntry entry(String name) {
        ZipArchiveEntry entry = entries.get(name);
        if (entry == null) {
            throw damaged("it lacks its part " + ValueText.quote(name));
        }
        boolean usualMethod = entry.getMethod() == ZipEntry.DEFLATED || entry.getMethod() == ZipEntry.STORED;
        if (!usualMethod || !zip.canReadEntryData(entry)) {
            throw new BadFile("the workbook is encrypted or compressed in an unusual way; save it as a plain `.xlsx`");
        }
        return entry;
    }

    private InputStream content(String name) throws IOException {
        try {
            InputStream content = new CheckedEntry(zip.getInputStream(entry(name)), entry(name));
            streams.add(content);
            return content;
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    private void countUpTo(ZipArchiveEntry entry, long size) {
        long more = Math.max(0, size - counted.getOrDefault(entry.getName(), 0L));
        if (size < 0 || more > resources.expandedSize() - expanded) {
            throw new LimitExceeded("the workbook expands to more than " + resources.expandedSize() + " bytes",
                    "upload-size");
        }
        expanded += more;
        counted.merge(entry.getName(), more, Long::sum);
    }

    /** Holds an entry to the size and checksum that the archive lists for it. */
    private final class CheckedEntry extends ProxyInputStream {
        private final CRC32 checksum;
        private final ZipArchiveEntry entry;
        private long size;

        CheckedEntry(InputStream content, ZipArchiveEntry entry) {
            this(content, entry, new CRC32());
        }

        private CheckedEntry(InputStream content, ZipArchiveEntry entry, CRC32 checksum) {
            super(new CheckedInputStream(content, checksum));
            this.checksum = checksum;
            this.entry = entry;
        }

        @Override
        protected void afterRead(int count) throws IOException {
            size += Math.max(count, 0);
            if (size > entry.getSize() || (count < 0 && checksum.getValue() != entry.getCrc())) {
                throw new IOException("the entry is not as listed");
            }
            countUpTo(entry, size);
        }

        @Override
        public void close() throws IOException {
            streams.remove(this);
            super.close();
        }
    }

    /** An upload as the zip library reads it. It charges for the list of entries, which the library keeps whole. */
    private static final class ArchiveChannel implements SeekableByteChannel {
        /** An entry of about 50 bytes becomes objects of about 600. */
        private static final int MEMORY_PER_BYTE = 12;

        private final SeekableByteChannel upload;
        private @Nullable FileMemory memory;
        private @Nullable IOException uploadFailure;

        ArchiveChannel(SeekableByteChannel upload, FileMemory memory) {
            this.upload = upload;
            this.memory = memory;
        }

        void stopCharging() {
            memory = null;
        }

        /** Throws what reading the upload threw, if anything, however the library passed it on. */
        void throwIfFailed(Exception passedOn) throws IOException {
            if (uploadFailure != null) {
                throw new IOException("the upload cannot be read", passedOn);
            }
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            boolean looksForSignature = target.remaining() <= Integer.BYTES;
            if (memory != null && !looksForSignature) {
                memory.reserve((long) target.remaining() * MEMORY_PER_BYTE);
            }
            try {
                return upload.read(target);
            } catch (IOException failure) {
                uploadFailure = failure;
                throw failure;
            }
        }

        @Override
        public long position() throws IOException {
            return upload.position();
        }

        @Override
        public SeekableByteChannel position(long position) throws IOException {
            if (position < 0 || position > upload.size()) {
                throw new EOFException("the archive points outside itself");
            }
            upload.position(position);
            return this;
        }

        @Override
        public long size() throws IOException {
            return upload.size();
        }

        @Override
        public int write(ByteBuffer source) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long size) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return upload.isOpen();
        }

        @Override
        public void close() throws IOException {
            upload.close();
        }
    }
}
