package dev.clinker.service.settings;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The fixed bounds on the names that a job keeps. Each check says what is wrong, if anything is. */
public final class NameLimits {
    private static final int LONGEST_NAME = 255;
    private static final int LONGEST_PATH = 1024;
    private static final int SHOWN = 60;

    private NameLimits() {}

    /** @param kind such as "file name" */
    public static Optional<String> check(String kind, String name) {
        return within(LONGEST_NAME, kind, name);
    }

    /** For an output's path, and each name in it. */
    public static Optional<String> checkPath(String path) {
        return Arrays.stream(path.split("/"))
                .flatMap(name -> check("file name", name).stream())
                .findFirst()
                .or(() -> within(LONGEST_PATH, "path", path));
    }

    private static Optional<String> within(int longest, String kind, String text) {
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        if (bytes <= longest) {
            return Optional.empty();
        }
        return Optional.of("the %s `%s` has %d bytes; shorten it to at most %d"
                .formatted(kind, StringUtils.abbreviateMiddle(text, "…", SHOWN), bytes, longest));
    }
}
