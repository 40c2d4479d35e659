package dev.clinker.format.edi.path;

import dev.clinker.diagnostic.Span;
import java.util.regex.Pattern;

/** An id or a step as it is written, and its place. */
public record PathToken(String text, Span span) {
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");

    /** The number that it spells, or -1. */
    public int number() {
        return NUMBER.matcher(text).matches() ? Integer.parseInt(text) : -1;
    }
}
