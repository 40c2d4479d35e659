package dev.clinker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.engine.job.JobReport;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The standard streams. Results go to {@code out}, and all else to {@code err}.
 *
 * @param interactive whether a person is watching {@code err}
 */
record Terminal(InputStream in, OutputStream out, PrintStream err, boolean interactive) {
    /** In place of a file's name, stands for standard input or output. */
    static final Path STANDARD = Path.of("-");

    private static final int BAR_WIDTH = 30;
    private static final String CLEAR_LINE = "\r\033[K";

    /** The compiler and the engine word their advice for a server's callers. */
    private static final Map<String, String> REWORDED = Map.of(
            "was not uploaded", "was not found",
            "send it in a part named `files`", "put it below the pipeline's folder, or below `--base-dir`",
            "the `vars` part", "`--var`",
            "the server could not read", "could not read",
            "the server's setting `clinker.limits.job-memory`", "half of the heap, which `java -Xmx` sets");

    static Terminal ofProcess() {
        // `System.out` would swallow a failed write.
        return new Terminal(System.in, new FileOutputStream(FileDescriptor.out), System.err, isErrorATerminal());
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    void tell(String message) {
        String text = message.stripTrailing();
        for (Map.Entry<String, String> phrase : REWORDED.entrySet()) {
            text = text.replace(phrase.getKey(), phrase.getValue());
        }
        // A message may quote data, which must not steer the terminal.
        err.println((interactive ? CLEAR_LINE : "") + text.replaceAll("[\\p{Cc}&&[^\n\t]]", "\uFFFD"));
    }

    void showProgress(JobReport report) {
        if (interactive) {
            double share = (double) report.bytesRead() / Math.max(1, report.bytesTotal());
            String bar = StringUtils.rightPad("#".repeat((int) (share * BAR_WIDTH)), BAR_WIDTH);
            err.printf(Locale.ROOT, "%s[%s] %3.0f%%  %,d read, %,d written", CLEAR_LINE, bar, share * 100,
                    report.records().read(), report.records().written());
        }
    }

    /** Java has no call for this. Linux shows it, and elsewhere the console stands in. */
    @SuppressWarnings("SystemConsoleNull") // `Console.isTerminal` is not in Java 21.
    private static boolean isErrorATerminal() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts/|tty).*");
        } catch (IOException notLinux) {
            return System.console() != null;
        }
    }
}
