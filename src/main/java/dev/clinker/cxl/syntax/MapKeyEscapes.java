package dev.clinker.cxl.syntax;

import java.util.Set;

/** The rule for keys that start with a backslash, which tells a writer to take the rest literally. */
public final class MapKeyEscapes {
    public static final String RULE = "a key may start with a backslash only as `\\@…`, `\\#text` or `\\\\…`";

    private MapKeyEscapes() {}

    public static boolean isAllowed(String key) {
        return !key.startsWith("\\") || key.startsWith("\\@") || key.startsWith("\\\\") || key.equals("\\#text");
    }

    /**
     * Whether {@code keys}, all of them allowed, hold an allowed {@code key} with its backslash put on or taken off.
     */
    public static boolean hasOtherSpelling(Set<String> keys, String key) {
        if (key.startsWith("\\")) {
            return !key.startsWith("\\\\") && keys.contains(identity(key));
        }
        return keys.contains("\\" + key);
    }

    /** What two keys have in common if one repeats the other. */
    static String identity(String key) {
        return key.startsWith("\\") ? key.substring(1) : key;
    }
}
