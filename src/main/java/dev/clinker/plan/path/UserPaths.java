package dev.clinker.plan.path;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.StringValue;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.safere.Pattern;

/** The rules for the text of a path, and its parts. Slashes of both kinds separate folders. */
public final class UserPaths {
    public static final int MAX_LENGTH = 1024;
    /** File names in the order of their code points. */
    public static final Comparator<String> ORDER = Comparator.comparing(StringValue::of);

    private static final Pattern DROPPED_PREFIX = Pattern.compile("^(?:\\./|bench://)+");
    private static final Pattern ABSOLUTE = Pattern.compile("^(?:[/\\\\~]|[A-Za-z]:)");
    private static final Pattern SCHEME = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]*://");
    private static final Pattern PARENT = Pattern.compile("(?:^|[/\\\\])\\.\\.(?:[/\\\\]|\\z)");

    private UserPaths() {}

    /** The path without its leading {@code ./}, or nothing once the reason that it is forbidden is reported. */
    public static Optional<String> check(Spanned<String> written, Diagnostics diagnostics) {
        String path = withoutPrefix(written.value());
        Optional<String> fault = fault(path);
        if (fault.isEmpty()) {
            return Optional.of(path);
        }
        String shown = StringUtils.abbreviate(written.value(), MAX_LENGTH);
        diagnostics.error(Code.FORBIDDEN_PATH, written.span(), "the path `%s` %s".formatted(shown, fault.get()))
                .help("a path only picks an upload or names a download; write a relative one, such as `data/a.csv`");
        return Optional.empty();
    }

    public static String withoutPrefix(String path) {
        return DROPPED_PREFIX.matcher(path).replaceFirst("");
    }

    /** Why the path is forbidden, as the rest of a sentence about it. */
    public static Optional<String> fault(String path) {
        if (path.isEmpty()) {
            return Optional.of("is empty");
        }
        if (path.length() > MAX_LENGTH) {
            return Optional.of("is longer than " + MAX_LENGTH + " characters");
        }
        if (path.chars().anyMatch(Character::isISOControl)) {
            return Optional.of("holds a control character");
        }
        if (ABSOLUTE.matcher(path).find()) {
            return Optional.of("is absolute");
        }
        if (SCHEME.matcher(path).find()) {
            return Optional.of("is a URL");
        }
        return PARENT.matcher(path).find() ? Optional.of("climbs out with `..`") : Optional.empty();
    }

    public static String fileName(String path) {
        return path.substring(folder(path).length());
    }

    /** Empty, or with its last slash. */
    public static String folder(String path) {
        return path.substring(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    /** The file name without its last extension. A leading dot starts no extension. */
    public static String stem(String path) {
        String name = fileName(path);
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }

    /** Without the dot; empty if there is none. */
    public static String extension(String path) {
        String dotted = fileName(path).substring(stem(path).length());
        return dotted.isEmpty() ? "" : dotted.substring(1);
    }
}
