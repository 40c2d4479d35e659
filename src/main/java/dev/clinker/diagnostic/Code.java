package dev.clinker.diagnostic;

import java.util.Locale;

/** Every kind of thing that a compile can say. Clients match on {@link #id()}, so a name never changes. */
public enum Code {
    MALFORMED_YAML(Stage.PARSE, "The text is not one YAML document."),
    UNDEFINED_ALIAS(Stage.PARSE, "An alias names no anchor before it."),
    UNKNOWN_KEY(Stage.PARSE, "A key does not belong where it stands."),
    DUPLICATE_KEY(Stage.PARSE, "A key stands twice in one mapping."),
    MISSING_KEY(Stage.PARSE, "A required key is absent."),
    WRONG_SHAPE(Stage.PARSE, "A value has the wrong shape, such as text where a list belongs."),
    UNKNOWN_VALUE(Stage.PARSE, "A value is not one of those that the key takes."),
    SYNTAX(Stage.PARSE, "CXL does not follow the grammar."),
    TOO_LARGE(Stage.PARSE, "The pipeline, or a part of it, is past a limit on size or nesting."),

    DUPLICATE_NAME(Stage.VALIDATE, "A node, column, port, variable or path is declared twice."),
    INVALID_NAME(Stage.VALIDATE, "A name cannot be used for this."),
    UNKNOWN_NODE(Stage.VALIDATE, "A reference names no node."),
    UNKNOWN_PORT(Stage.VALIDATE, "A reference names no port of its node."),
    UNKNOWN_COLUMN(Stage.VALIDATE, "A name is not a column that reaches this node."),
    UNKNOWN_VARIABLE(Stage.VALIDATE, "A variable is not declared, or not visible here."),
    UNKNOWN_MEMBER(Stage.VALIDATE, "A module has no such constant or function."),
    MISSING_FILE(Stage.VALIDATE, "A file that the pipeline names was not uploaded."),
    BAD_WIRING(Stage.VALIDATE, "Nodes are connected in a way that cannot run."),
    CYCLE(Stage.VALIDATE, "Nodes, modules or compositions depend on themselves."),
    FORBIDDEN_PATH(Stage.VALIDATE, "A path is absolute, climbs out with `..` or is otherwise not a plain name."),
    INVALID_VALUE(Stage.VALIDATE, "A value is out of range or makes no sense for its key."),
    CONFLICT(Stage.VALIDATE, "Two settings cannot both hold, or one needs another."),
    MISPLACED(Stage.VALIDATE, "A statement is not allowed where it stands."),
    NOT_SUPPORTED(Stage.VALIDATE, "The key or value is known, but this service does not do it."),
    UNREAD(Stage.VALIDATE, "Warning: nothing reads a node or port."),
    UNLISTED_COLUMNS(Stage.VALIDATE, "A `mapping` list leaves columns unnamed, and `include_unmapped` is not set."),
    NO_EFFECT(Stage.VALIDATE, "Warning: a setting is accepted but does less than it says."),

    UNKNOWN_METHOD(Stage.TYPECHECK, "No method or function has this name."),
    WRONG_ARGUMENTS(Stage.TYPECHECK, "A call has too many or too few arguments, or one that can never work."),
    TYPE_MISMATCH(Stage.TYPECHECK, "A value's type can never work where it stands."),
    AMBIGUOUS(Stage.TYPECHECK, "CXL would not do what it appears to say; the help shows how to write each meaning."),
    MISSING_ARM(Stage.TYPECHECK, "A `match` has no `_` arm."),
    MISPLACED_CALL(Stage.TYPECHECK, "An aggregate or window function, or a column, stands where it has no value.");

    /** The part of the compiler that finds a mistake. */
    public enum Stage {
        PARSE,
        VALIDATE,
        TYPECHECK
    }

    private final Stage stage;
    private final String doc;

    Code(Stage stage, String doc) {
        this.stage = stage;
        this.doc = doc;
    }

    public Stage stage() {
        return stage;
    }

    public String doc() {
        return doc;
    }

    /** The spelling that users see, such as {@code unknown-column}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
