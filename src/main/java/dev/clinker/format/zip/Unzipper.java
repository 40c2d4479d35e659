package dev.clinker.format.zip;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.text.FileSignature;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import dev.clinker.spill.ReadOnlyChannel;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.channels.FilterSeekableByteChannel;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/** Lists the files in the zips of one request, holding all of its files together to the server's limits. */
public final class Unzipper {
    /** The library keeps its list of entries whole, so what it may read of that list is bounded. */
    private static final int LIST_BYTES_PER_FILE = 512;
    private static final int LIST_BYTES_AT_LEAST = 512 * 1024;
    private static final int LONGEST_PATH = 1024;
    /** An office document has one of these. */
    private static final List<String> DOCUMENT_PARTS = List.of("[Content_Types].xml", "xl/workbook.xml", "mimetype");
    /** What file managers add to a folder without being asked. */
    private static final Set<String> CLUTTER = Set.of("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini");

    private final int mostFiles;
    private final long mostBytes;
    private long files;
    private long bytes;

    public Unzipper(int mostFiles, long mostBytes) {
        this.mostFiles = mostFiles;
        this.mostBytes = mostBytes;
    }

    /**
     * The files that the upload stands for, in the order of their paths; or else the upload itself. A zip whose list
     * cannot be read may be a damaged workbook, and is left to its reader.
     *
     * @throws BadFile if it is a zip with no file
     * @throws LimitExceeded if the request so far has too many files or bytes
     */
    public List<Input> filesIn(Input upload) throws IOException {
        return filesIn(upload, mayBeArchive(upload));
    }

    /** Reads only the upload's first bytes. */
    public static boolean mayBeArchive(Input upload) throws IOException {
        return upload.size() > 0 && !upload.name().toLowerCase(Locale.ROOT).endsWith(".xlsx")
                && FileSignature.of(upload) == FileSignature.ZIP;
    }

    /** For a caller that has looked at the upload already. */
    public List<Input> filesIn(Input upload, boolean mayBeArchive) throws IOException {
        List<ZipArchiveEntry> entries = mayBeArchive ? entries(upload) : null;
        List<Input> found = entries == null ? List.of(upload) : members(upload, entries);
        for (Input file : found) {
            if (++files > mostFiles) {
                throw tooManyFiles(upload);
            }
            if (file.size() < 0 || file.size() > mostBytes - bytes) {
                throw new LimitExceeded("with " + ValueText.quote(upload.name()) + " unzipped, the files have more "
                        + "than " + mostBytes + " bytes", "upload-size");
            }
            bytes += file.size();
        }
        return found;
    }

    /** Null for a workbook or a damaged zip. */
    private @Nullable List<ZipArchiveEntry> entries(Input upload) throws IOException {
        try (ListedChannel channel = new ListedChannel(upload)) {
            try (ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get()) {
                boolean isDocument = DOCUMENT_PARTS.stream().anyMatch(part -> zip.getEntry(part) != null);
                return isDocument ? null : Collections.list(zip.getEntries());
            } catch (IOException | IllegalArgumentException damaged) {
                channel.throwIfFailed();
                return null;
            }
        }
    }

    /** A file is called by its own name, or by its path if another has that name too. */
    private static List<Input> members(Input upload, List<ZipArchiveEntry> entries) {
        List<ZipArchiveEntry> wanted = entries.stream()
                .filter(entry -> !entry.isDirectory() && !entry.isUnixSymlink())
                .filter(entry -> Stream.of(entry.getName().split("/")).noneMatch(CLUTTER::contains))
                .sorted(Comparator.comparing(entry -> StringValue.of(entry.getName())))
                .toList();
        if (wanted.isEmpty()) {
            throw new BadFile("the zip " + ValueText.quote(upload.name()) + " holds no file");
        }
        if (wanted.stream().map(ZipArchiveEntry::getName).anyMatch(Unzipper::isUnfit)) {
            throw new BadFile("the zip " + ValueText.quote(upload.name()) + " has a file whose path holds a control "
                    + "character or is longer than " + LONGEST_PATH + " characters; rename that file");
        }
        Map<String, Long> uses = wanted.stream()
                .collect(Collectors.groupingBy(Unzipper::ownName, Collectors.counting()));
        return wanted.stream()
                .<Input>map(entry -> Member.of(upload, entry,
                        uses.getOrDefault(ownName(entry), 0L) > 1 ? entry.getName() : ownName(entry)))
                .toList();
    }

    private static String ownName(ZipArchiveEntry entry) {
        return entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
    }

    private static boolean isUnfit(String path) {
        return path.length() > LONGEST_PATH || path.chars().anyMatch(Character::isISOControl);
    }

    private LimitExceeded tooManyFiles(Input upload) {
        return new LimitExceeded("with " + ValueText.quote(upload.name()) + " unzipped, there are more than "
                + mostFiles + " files", "files");
    }

    /** An upload while the library lists it. It tells a failure to read the upload, the server's, from damage. */
    private final class ListedChannel extends FilterSeekableByteChannel<SeekableByteChannel> {
        private final Input upload;
        private long bytesLeft = LIST_BYTES_AT_LEAST + (long) mostFiles * LIST_BYTES_PER_FILE;
        private @Nullable IOException failure;

        ListedChannel(Input upload) throws IOException {
            super(upload.openChannel());
            this.upload = upload;
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            bytesLeft -= target.remaining();
            if (bytesLeft < 0) {
                throw tooManyFiles(upload);
            }
            try {
                return super.read(target);
            } catch (IOException uploadFailure) {
                failure = uploadFailure;
                throw uploadFailure;
            }
        }

        void throwIfFailed() throws IOException {
            if (failure != null) {
                throw failure;
            }
        }
    }

    /**
     * One file in a zip. Its bytes are held to the size and checksum that the zip lists.
     *
     * @param offset where its packed bytes start in the zip
     * @param method how they are packed; null if that is not known, or they are encrypted
     */
    private record Member(Input zip, String name, long size, long checksum, long offset, long packedSize,
            @Nullable ZipMethod method) implements Input {

        static Member of(Input zip, ZipArchiveEntry entry, String name) {
            boolean encrypted = entry.getGeneralPurposeBit().usesEncryption();
            return new Member(zip, name, entry.getSize(), entry.getCrc(), entry.getDataOffset(),
                    entry.getCompressedSize(),
                    encrypted ? null : ZipMethod.getMethodByCode(entry.getMethod()));
        }

        @Override
        public Input sentIn() {
            return zip;
        }

        @Override
        public boolean seeksQuickly() {
            return false;
        }

        @Override
        public SeekableByteChannel openChannel() {
            if (method != ZipMethod.STORED && method != ZipMethod.DEFLATED && method != ZipMethod.ENHANCED_DEFLATED) {
                throw new BadFile("the file is encrypted in its zip, or compressed in an unusual way; zip it again "
                        + "without a password");
            }
            return new Unpacking();
        }

        private final class Unpacking extends ReadOnlyChannel {
            private static final int BUFFER_BYTES = 32 * 1024;

            private final byte[] buffer = new byte[BUFFER_BYTES];
            private final CRC32 sum = new CRC32();
            private TaggedInputStream packed = new TaggedInputStream(InputStream.nullInputStream());
            private @Nullable InputStream plain;
            private long unpacked;

            Unpacking() {
                super(size);
            }

            @Override
            protected int readAt(long start, ByteBuffer target) throws IOException {
                InputStream in = plain == null || start < unpacked ? restart() : plain;
                while (unpacked < start) {
                    unpack(in, start - unpacked);
                }
                int count = unpack(in, Math.min(target.remaining(), size - start));
                target.put(buffer, 0, count);
                return count;
            }

            @Override
            protected void release() throws IOException {
                IOUtils.close(plain, packed);
            }

            private InputStream restart() throws IOException {
                release();
                SeekableByteChannel channel = zip.openChannel();
                packed = new TaggedInputStream(Channels.newInputStream(channel));
                channel.position(offset);
                InputStream own = new BufferedInputStream(
                        BoundedInputStream.builder().setInputStream(packed).setMaxCount(packedSize).get(),
                        BUFFER_BYTES);
                if (method == ZipMethod.DEFLATED) {
                    DeflateParameters bare = new DeflateParameters();
                    bare.setWithZlibHeader(false);
                    plain = new DeflateCompressorInputStream(own, bare);
                } else {
                    plain = method == ZipMethod.STORED ? own : new Deflate64CompressorInputStream(own);
                }
                unpacked = 0;
                sum.reset();
                return plain;
            }

            /** Into the buffer. Damage is the file's fault; a failure to read the upload is the server's. */
            private int unpack(InputStream in, long wanted) throws IOException {
                try {
                    int count = (int) Math.min(wanted, buffer.length);
                    IOUtils.readFully(in, buffer, 0, count);
                    sum.update(buffer, 0, count);
                    unpacked += count;
                    if (unpacked == size && (sum.getValue() != checksum || in.read() >= 0)) {
                        throw new ZipException("the file is not as listed");
                    }
                    return count;
                } catch (IOException failure) {
                    packed.throwIfCauseOf(failure);
                    throw new BadFile("the zip " + ValueText.quote(zip.name()) + " is cut off or damaged; upload the "
                            + "whole file again");
                }
            }
        }
    }
}
