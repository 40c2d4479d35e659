package dev.clinker.format.convert;

import dev.clinker.record.ValueText;
import java.util.Collection;
import java.util.stream.Collectors;

/** Names from a file as a message lists them, however many there are. */
public final class NameList {
    private static final int MOST_QUOTED = 40;

    private NameList() {}

    public static String quoted(Collection<String> names) {
        String quoted = names.stream().limit(MOST_QUOTED).map(ValueText::quote).collect(Collectors.joining(", "));
        return names.size() > MOST_QUOTED ? quoted + " and " + (names.size() - MOST_QUOTED) + " more" : quoted;
    }
}
