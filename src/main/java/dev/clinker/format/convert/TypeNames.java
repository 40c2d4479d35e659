package dev.clinker.format.convert;

import dev.clinker.record.Kind;

/** Types as they are called in a sentence. */
final class TypeNames {
    private TypeNames() {}

    static String of(Kind kind) {
        if (kind == Kind.NULL) {
            return "null";
        }
        return (kind == Kind.INT || kind == Kind.ARRAY ? "an " : "a ") + kind;
    }
}
