package dev.clinker.plan.bind;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.zip.Unzipper;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOPredicate;

/**
 * One file of a request.
 *
 * @param part the name of the part that it was sent in: a source's name, or {@link #FILES}
 * @param zipName the file name of the zip that it came in; empty if it came by itself
 */
public record Upload(String part, Input input, String zipName) {
    public static final String FILES = "files";

    public Upload(String part, Input input) {
        this(part, input, "");
    }

    /**
     * The uploads, with each zip that is no workbook replaced by its files.
     *
     * @throws BadFile if a zip cannot stand for any
     * @throws LimitExceeded if there are then more than {@code mostFiles} files or {@code mostBytes} bytes
     */
    public static List<Upload> unzipped(List<Upload> sent, int mostFiles, long mostBytes) throws IOException {
        return unzipped(sent, mostFiles, mostBytes, Unzipper::mayBeArchive);
    }

    /** For a caller that knows which of them are zips. */
    public static List<Upload> unzipped(List<Upload> sent, int mostFiles, long mostBytes, IOPredicate<Input> isZip)
            throws IOException {
        Unzipper unzipper = new Unzipper(mostFiles, mostBytes);
        List<Upload> uploads = new ArrayList<>();
        for (Upload upload : sent) {
            for (Input file : unzipper.filesIn(upload.input, isZip.test(upload.input))) {
                uploads.add(file.equals(upload.input) ? upload : new Upload(upload.part, file, upload.fileName()));
            }
        }
        return uploads;
    }

    /** Those sent as {@link #FILES}, which the compiler may read too. */
    public static List<Input> files(List<Upload> uploads) {
        return uploads.stream().filter(upload -> upload.part.equals(FILES)).map(Upload::input).toList();
    }

    /** Some clients send folders with it. */
    String fileName() {
        return UserPaths.fileName(input.name());
    }
}
