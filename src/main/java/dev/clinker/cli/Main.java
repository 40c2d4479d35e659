package dev.clinker.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.record.LimitExceeded;
import dev.clinker.service.ClinkerApplication;
import dev.clinker.service.settings.Version;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.Set;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Runs a command if the arguments start with one, and otherwise the server. */
@Command(name = "clinker-service", description = "With no command, starts the server.")
public final class Main {
    private static final Set<String> OWN_OPTIONS = Set.of("-h", "--help", "-V", "--version");

    private Main() {}

    public static void main(String[] args) {
        if (args.length == 0 || (args[0].startsWith("-") && !OWN_OPTIONS.contains(args[0]))) {
            ClinkerApplication.main(args);
            return;
        }
        // Left unconfigured, the libraries' logs would go to standard output, and may quote records.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        LogManager.getLogManager().reset();
        System.exit(run(Terminal.ofProcess(), args));
    }

    /** Gives the exit status. */
    static int run(Terminal terminal, String... args) {
        return withStandardOptions(new Main())
                .addSubcommand(withStandardOptions(new RunCommand(terminal)))
                .addSubcommand(withStandardOptions(new DraftCommand(terminal)))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, terminal))
                .execute(args);
    }

    private static CommandLine withStandardOptions(Object command) {
        CommandLine line = new CommandLine(command);
        line.getCommandSpec()
                .version(Version.NUMBER)
                .mixinStandardHelpOptions(true)
                .exitCodeOnInvalidInput(Exit.REFUSED)
                .exitCodeOnExecutionException(Exit.FAILED);
        return line;
    }

    private static int report(Exception failure, Terminal terminal) throws Exception {
        Exit exit = switch (failure) {
            case Exit own -> own;
            case IOException storage -> Exit.storageFailure(storage);
            case UncheckedIOException storage -> Exit.storageFailure(Objects.requireNonNull(storage.getCause()));
            case InvalidPathException name -> new Exit(Exit.STORAGE_FAILURE, explained(name));
            case BadFile bad -> new Exit(Exit.FAILED, bad.message());
            case LimitExceeded limit -> new Exit(Exit.FAILED, String.valueOf(limit.getMessage()));
            default -> throw failure;
        };
        terminal.tell("error: " + exit.getMessage());
        return exit.status();
    }

    /** Under cron and in bare containers, the JVM can name only files whose names are ASCII. */
    private static String explained(InvalidPathException name) {
        boolean isLocale = !UTF_8.name().equals(System.getProperty("sun.jnu.encoding"))
                && !US_ASCII.newEncoder().canEncode(name.getInput());
        return name.getMessage() + (isLocale ? "; for such a name, set a UTF-8 locale, as with `LC_ALL=C.UTF-8`" : "");
    }
}
