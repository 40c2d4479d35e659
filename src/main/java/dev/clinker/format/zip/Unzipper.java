package dev.clinker.format.zip;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.text.Signature;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.channels.FilterSeekableByteChannel;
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
                && Signature.of(upload) == Signature.ZIP;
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
}
