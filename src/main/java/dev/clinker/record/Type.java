package dev.clinker.record;

import org.jspecify.annotations.Nullable;

/**
 * What the plan knows of a value. Nullability is tracked for explain and never causes a refusal.
 *
 * @param item the kind of an array's items while it is as a {@code multiple} column gave it, else null. Only a format
 *        with typed lists asks; CXL does not.
 */
public record Type(Kind kind, boolean nullable, @Nullable Kind item) {
    public static final Type NULL = of(Kind.NULL);
    public static final Type BOOL = of(Kind.BOOL);
    public static final Type INT = of(Kind.INT);
    public static final Type FLOAT = of(Kind.FLOAT);
    public static final Type DECIMAL = of(Kind.DECIMAL);
    public static final Type STRING = of(Kind.STRING);
    public static final Type DATE = of(Kind.DATE);
    public static final Type DATE_TIME = of(Kind.DATE_TIME);
    public static final Type ARRAY = of(Kind.ARRAY);
    public static final Type MAP = of(Kind.MAP);
    public static final Type NUMERIC = of(Kind.NUMERIC);
    public static final Type ANY = of(Kind.ANY);
    public static final Type ERROR = of(Kind.ERROR);

    public Type {
        nullable = nullable || includesNull(kind);
    }

    public Type(Kind kind, boolean nullable) {
        this(kind, nullable, null);
    }

    public static Type of(Kind kind) {
        return new Type(kind, false);
    }

    /** Whether it leaves the kind of its values to each record. */
    public boolean isOpen() {
        return kind == Kind.ANY || kind == Kind.NUMERIC;
    }

    /** The kind of its items, if that is known, and otherwise its own. */
    public Kind itemOrKind() {
        return item == null ? kind : item;
    }

    public Type orNull() {
        return new Type(kind, true, item);
    }

    /** The type of a value that has either type and is not converted: the branches of an {@code if}, or a merge. */
    public Type or(Type other) {
        if (kind == Kind.NULL || other.kind == Kind.NULL) {
            return kind == Kind.NULL ? other.orNull() : orNull();
        }
        return new Type(commonKind(kind, other.kind), nullable || other.nullable, item == other.item ? item : null);
    }

    @Override
    public String toString() {
        return nullable && !includesNull(kind) ? "nullable(" + kind + ")" : kind.toString();
    }

    private static boolean includesNull(Kind kind) {
        return kind == Kind.NULL || kind == Kind.ANY;
    }

    private static Kind commonKind(Kind left, Kind right) {
        if (left == Kind.ERROR || right == Kind.ERROR) {
            return Kind.ERROR;
        }
        if (left == right) {
            return left;
        }
        return left.isNumber() && right.isNumber() ? Kind.NUMERIC : Kind.ANY;
    }
}
