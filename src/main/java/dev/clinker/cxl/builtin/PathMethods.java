package dev.clinker.cxl.builtin;

import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import org.jspecify.annotations.Nullable;

/** Methods that take a string for a file's path. */
final class PathMethods {
    static final Family FAMILY = Family.of("Paths",
            "These read a string as a path and touch no file. Only `/` separates, and any at the end do not count.",
            method("file_name", PathMethods::fileName,
                    "The last part. Null if there is none, or if it is `..`.", "'sales.csv.gz'"),
            method("file_stem", PathMethods::fileStem,
                    "The file name without its extension. All of `.profile` is its stem.", "'sales.csv'"),
            method("extension", PathMethods::extension,
                    "What follows the last dot of the file name, or null.", "'gz'"),
            method("parent", PathMethods::parent,
                    "All but the last part: `''` for a name alone, and null for `/` and `''`.", "'/drop/may'"),
            method("parent_name", PathMethods::parentName,
                    "The file name of the parent.", "'may'"));

    private static final StringValue UP = StringValue.of("..");

    private PathMethods() {}

    private static Builtin method(String name, Part part, String doc, String inExample) {
        return Builtin.method(Kinds.STRING, name)
                .returns(Type.STRING.orNull())
                .doc(doc)
                .example("'/drop/may/sales.csv.gz'." + name + "()", inExample)
                .implementedBy((WorkMeter work, StringValue path) -> {
                    work.chargeReading(path.byteLength());
                    StringValue found = part.of(path);
                    return found == null ? Value.NULL : found;
                });
    }

    private static @Nullable StringValue fileName(StringValue path) {
        int end = beforeSeparators(path, path.end());
        StringValue name = Utf8Strings.part(path, afterLast('/', path, end), end);
        return name.isEmpty() || name.equals(UP) ? null : name;
    }

    private static @Nullable StringValue fileStem(StringValue path) {
        StringValue name = fileName(path);
        int dot = name == null ? Utf8Strings.ABSENT : extensionDot(name);
        return name == null || dot == Utf8Strings.ABSENT ? name : Utf8Strings.part(name, name.start(), dot);
    }

    private static @Nullable StringValue extension(StringValue path) {
        StringValue name = fileName(path);
        int dot = name == null ? Utf8Strings.ABSENT : extensionDot(name);
        return name == null || dot == Utf8Strings.ABSENT ? null : Utf8Strings.part(name, dot + 1, name.end());
    }

    private static @Nullable StringValue parent(StringValue path) {
        int nameEnd = beforeSeparators(path, path.end());
        if (nameEnd == path.start()) {
            return null;
        }
        int nameStart = afterLast('/', path, nameEnd);
        int end = beforeSeparators(path, nameStart);
        boolean isRoot = end == path.start() && nameStart > end;
        return Utf8Strings.part(path, path.start(), isRoot ? end + 1 : end);
    }

    private static @Nullable StringValue parentName(StringValue path) {
        StringValue parent = parent(path);
        return parent == null ? null : fileName(parent);
    }

    private static int extensionDot(StringValue name) {
        int dot = afterLast('.', name, name.end()) - 1;
        return dot > name.start() ? dot : Utf8Strings.ABSENT;
    }

    /** The start of the text if the mark does not stand before {@code end}. */
    private static int afterLast(char mark, StringValue text, int end) {
        int position = end;
        while (position > text.start() && text.bytes()[position - 1] != mark) {
            position--;
        }
        return position;
    }

    private static int beforeSeparators(StringValue path, int end) {
        int position = end;
        while (position > path.start() && path.bytes()[position - 1] == '/') {
            position--;
        }
        return position;
    }

    @FunctionalInterface
    private interface Part {
        @Nullable
        StringValue of(StringValue path);
    }
}
