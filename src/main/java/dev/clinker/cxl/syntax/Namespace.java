package dev.clinker.cxl.syntax;

import java.util.Locale;

/** What may follow a {@code $}. */
public enum Namespace {
    VARS,
    CONFIG,
    PIPELINE,
    SOURCE,
    RECORD,
    DOC,
    WINDOW,
    BLOCK,
    MESSAGE,
    FILE;

    /** As CXL spells it, with the {@code $}. */
    @Override
    public String toString() {
        return "$" + name().toLowerCase(Locale.ROOT);
    }
}
