package dev.clinker.format.text;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** What a file's first bytes say that it is. */
public enum FileSignature {
    GZIP("compressed with gzip", "unpack it first", "1f8b"),
    /** It may start with a skippable frame. */
    ZSTD("compressed with zstd", "unpack it first", "28b52ffd", "502a4d18"),
    ZIP("a workbook, or a zip that is damaged or packed inside another file",
            "read a workbook with `type: xlsx`, and send a zip whole and by itself",
            "504b0304"),
    OLD_WORKBOOK("an old `.xls` or a password-protected workbook",
            "save it as a plain `.xlsx` and read it with `type: xlsx`", "d0cf11e0"),
    /** {@code PAR1} and the first byte of a page header, since text may well start with those four letters. */
    PARQUET("Parquet", "read it with `type: parquet`", "5041523115"),
    OTHER("text or of an unknown format", "if it is text, read it with a `type` such as `csv`");

    private static final int LONGEST = 5;

    private final String what;
    private final String advice;
    private final List<String> starts;

    FileSignature(String what, String advice, String... starts) {
        this.what = what;
        this.advice = advice;
        this.starts = List.of(starts);
    }

    /** Of a stream that supports {@link InputStream#mark}, which stays where it is. */
    static FileSignature peek(InputStream in) throws IOException {
        in.mark(LONGEST);
        String first = HexFormat.of().formatHex(in.readNBytes(LONGEST));
        in.reset();
        return Stream.of(values())
                .filter(signature -> signature.starts.stream().anyMatch(first::startsWith))
                .findFirst()
                .orElse(OTHER);
    }

    /** @throws BadFile if the upload is empty */
    public static FileSignature of(Input input) throws IOException {
        if (input.size() == 0) {
            throw new BadFile("the file is empty");
        }
        try (InputStream in = new BufferedInputStream(input.open(), LONGEST)) {
            return peek(in);
        }
    }

    /** For a file with this signature, where the source reads {@code wanted}. */
    public BadFile insteadOf(String wanted) {
        return new BadFile("the file is " + what + ", not " + wanted + "; " + advice);
    }
}
