package dev.clinker.format.edi.segment;

import java.util.regex.Pattern;

/** The names of a segment's positions as columns and fields: a letter and a number of at least two digits. */
public enum PositionNames {
    /** {@code e01}, in X12 and EDIFACT. */
    ELEMENTS("e"),
    /** {@code f01}, in HL7. */
    FIELDS("f");

    /** No segment of any standard comes near it. It keeps a run of separators from becoming a row of any size. */
    public static final int HIGHEST = 99_999;

    private static final Pattern NUMBER = Pattern.compile("0[1-9]|[1-9][0-9]{1,4}");

    private final String prefix;

    PositionNames(String prefix) {
        this.prefix = prefix;
    }

    public String name(int position) {
        return prefix + (position < 10 ? "0" : "") + position;
    }

    /** 0 if {@code name} is not that of a position. */
    public int position(String name) {
        String number = name.startsWith(prefix) ? name.substring(prefix.length()) : "";
        return NUMBER.matcher(number).matches() ? Integer.parseInt(number) : 0;
    }

    /** Whether the components at these positions have parts of their own, as only HL7's do. */
    public boolean hasSubcomponents() {
        return this == FIELDS;
    }
}
