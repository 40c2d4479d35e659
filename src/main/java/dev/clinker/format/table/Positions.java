package dev.clinker.format.table;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.schema.DeclaredColumn;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Which cell each column reads in files with no header: that of its place in the schema, or N for {@code col_N}. */
public final class Positions {
    private static final Pattern POSITIONAL = Pattern.compile("col_(0|[1-9]\\d{0,8})");

    private final SourceColumns columns;
    private final int[] cells;

    private Positions(SourceColumns columns, int[] cells) {
        this.columns = columns;
        this.cells = cells;
    }

    public static Positions of(SourceColumns columns, Diagnostics diagnostics) {
        List<DeclaredColumn> declared = columns.declared();
        int[] cells = new int[declared.size()];
        Map<Integer, DeclaredColumn> readers = new HashMap<>();
        for (int i = 0; i < cells.length; i++) {
            DeclaredColumn column = declared.get(i);
            Matcher positional = POSITIONAL.matcher(column.field());
            boolean numbered = positional.matches();
            cells[i] = numbered ? Integer.parseInt(positional.group(1)) : i;
            Spanned<String> sourceName = column.sourceName();
            if (sourceName != null && !numbered) {
                diagnostics.error(Code.CONFLICT, sourceName.span(), "`source_name` is `" + sourceName.value()
                        + "`, but under `has_header: false` no field has that name")
                        .help("the fields of such a file are `col_0`, `col_1` and so on");
            }
            DeclaredColumn other = readers.putIfAbsent(cells[i], column);
            if (other != null && !other.field().equals(column.field())) {
                diagnostics.error(Code.CONFLICT, column.span(), "under `has_header: false`, `" + other.name()
                        + "` and `" + column.name() + "` would both read cell " + cells[i] + ", counting from 0")
                        .help("give each column a `source_name` such as `col_" + i + "`");
            }
        }
        return new Positions(columns, cells);
    }

    /** How many cells a row must have. */
    public int width() {
        return Arrays.stream(cells).max().orElse(0) + 1;
    }

    /** For a file with no rows. */
    public Binding bindNothing() {
        return new Binding(columns, cells, List.of(), cell -> false, 0);
    }

    /**
     * @param width of the file's rows, at least {@link #width()}
     * @throws BadFile if the cells that no column reads are not allowed
     */
    public Binding bind(int width, long line) {
        return new Binding(columns, cells, IntStream.range(0, width).mapToObj(Binding::positionalName).toList(),
                cell -> false, line);
    }
}
