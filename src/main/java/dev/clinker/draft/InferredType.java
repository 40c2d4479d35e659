package dev.clinker.draft;

import dev.clinker.record.Kind;

/**
 * What a column's values are taken for.
 *
 * @param format the pattern that its dates are both read and written in; empty if they need none
 * @param comment for the person who edits the draft; may be empty
 */
record InferredType(Kind kind, String format, String comment) {
    static final InferredType TEXT = of(Kind.STRING);

    static InferredType of(Kind kind) {
        return of(kind, "");
    }

    static InferredType of(Kind kind, String comment) {
        return new InferredType(kind, "", comment);
    }

    static InferredType text(String comment) {
        return of(Kind.STRING, comment);
    }
}
