package dev.clinker.service.web;

import java.io.IOException;
import java.net.SocketException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteException;

/**
 * An unexpected failure as the log may have it: the same types and stack traces, but only those messages that cannot
 * quote a user's data.
 */
public final class Redacted extends Exception {
    private static final long serialVersionUID = 1;
    private static final String CONNECTION_STATES = "08";

    private Redacted(Throwable original, @Nullable Redacted cause) {
        super(original.getClass().getName() + safeDetail(original), cause);
        setStackTrace(original.getStackTrace());
    }

    public static Redacted of(Throwable failure) {
        Redacted redacted = null;
        for (Throwable link : ExceptionUtils.getThrowableList(failure).reversed()) {
            redacted = new Redacted(link, redacted);
        }
        return Objects.requireNonNull(redacted);
    }

    private static String safeDetail(Throwable failure) {
        // Files have generated names, and a connection's trouble names only its server.
        return switch (failure) {
            case FileSystemException file -> ": " + file.getMessage();
            case SocketException socket -> ": " + socket.getMessage();
            case IOException disk when disk.getClass() == IOException.class && disk.getCause() == null ->
                ": " + disk.getMessage();
            case SQLiteException sqlite -> ": " + sqlite.getResultCode().name();
            case SQLException sql when String.valueOf(sql.getSQLState()).startsWith(CONNECTION_STATES) ->
                ": " + sql.getMessage();
            case SQLException sql -> ": SQL state " + sql.getSQLState();
            default -> "";
        };
    }
}
