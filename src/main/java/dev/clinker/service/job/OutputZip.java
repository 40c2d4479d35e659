package dev.clinker.service.job;

import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.StoredOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Outputs as one archive, each under its path. */
final class OutputZip {

    private OutputZip() {}

    /** A failure leaves the archive open: closing it would write the directory that makes it look whole. */
    static void write(Job job, Iterator<StoredOutput> files, IOFunction<String, SeekableByteChannel> opener,
            OutputStream out) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(CloseShieldOutputStream.wrap(out)));
        zip.setLevel(Deflater.BEST_SPEED);
        Set<String> written = new HashSet<>();
        while (files.hasNext()) {
            StoredOutput file = files.next();
            if (!written.add(file.stored())) {
                // Another sheet of a workbook that is there already.
                continue;
            }
            ZipEntry entry = new ZipEntry(entryName(file.file().path()));
            entry.setTimeLocal(LocalDateTime.ofInstant(job.createdAt(), ZoneOffset.UTC));
            try (SeekableByteChannel content = opener.apply(file.stored())) {
                zip.putNextEntry(entry);
                Copies.exactly(content, file.bytes(), zip);
            }
        }
        zip.close();
    }

    /** A path may hold an upload's name, which must not lead an unpacker out of its folder. */
    static String entryName(String path) {
        return Arrays.stream(path.split("[/\\\\]"))
                .filter(segment -> !segment.isEmpty())
                .map(segment -> segment.equals("..") ? "__" : segment)
                .collect(Collectors.joining("/"))
                .replaceFirst("^([A-Za-z]):", "$1_");
    }
}
