package dev.clinker.format.table;

import dev.clinker.format.BadFile;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Undeclared;
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which cell of one file's rows each column reads, and which cells are carried. Immutable. */
public final class Binding {
    /** In place of a cell, for a column that the file lacks. */
    public static final int NO_CELL = -1;

    private final Converter[] converters;
    private final Undeclared undeclared;
    private final int[] columnCells;
    private final int[] carriedCells;
    private final List<String> carriedNames;
    private final int namedCells;
    private final List<String> foldedNames;

    /**
     * @param names of the cells, up to the last that may hold a value
     * @param isVacant says which cells have neither a name nor, in any row, a value, and so are no fields
     * @throws BadFile if a cell that no column reads is not allowed
     */
    Binding(SourceColumns columns, int[] columnCells, List<String> names, IntPredicate isVacant, long line) {
        this.converters = columns.converters().toArray(Converter[]::new);
        this.undeclared = columns.undeclared();
        this.columnCells = columnCells;
        this.namedCells = names.size();
        this.foldedNames = names.stream().map(LooseNames::fold).toList();
        Set<Integer> read = Arrays.stream(columnCells).boxed().collect(Collectors.toSet());
        this.carriedCells = IntStream.range(0, names.size())
                .filter(cell -> !read.contains(cell) && !isVacant.test(cell))
                .filter(cell -> columns.undeclared().carries(names.get(cell), line))
                .toArray();
        this.carriedNames = Arrays.stream(carriedCells).mapToObj(names::get).toList();
    }

    /** The field name of a cell that has no other. */
    static String positionalName(int cell) {
        return "col_" + cell;
    }

    public int columnCount() {
        return converters.length;
    }

    public Converter converter(int column) {
        return converters[column];
    }

    /** The cell that a column reads, or {@link #NO_CELL}. */
    public int cellOf(int column) {
        return columnCells[column];
    }

    public int cellOfCarried(int field) {
        return carriedCells[field];
    }

    /** How many cells may hold a value. */
    public int namedCells() {
        return namedCells;
    }

    public Undeclared undeclared() {
        return undeclared;
    }

    public List<String> carriedNames() {
        return carriedNames;
    }

    /** @throws RecordFailure for a bad record, complete with its place */
    public Row row(Cells cells, Origin origin) {
        try {
            refuseUnnamedValues(cells);
            Value[] values = new Value[converters.length];
            for (int i = 0; i < values.length; i++) {
                Row.store(values, i, value(i, cells));
            }
            return new Row(values, carried(cells), origin);
        } catch (RecordFailure failure) {
            if (reordersHeader(cells)) {
                throw new BadFile("line " + origin.line() + " is the header again in another order, so the rows below "
                        + "it would land in the wrong columns; send each export as a file of its own", origin.line());
            }
            throw place(withAdvice(failure, cells, origin), cells, origin);
        }
    }

    /** Completes the failure of a row, which here may have any number of cells. */
    public RecordFailure place(RecordFailure failure, Cells cells, Origin origin) {
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        for (int i = 0; i < converters.length; i++) {
            fields.put(converters[i].column().name(), asRead(cells, columnCells[i]));
        }
        for (int i = 0; i < carriedCells.length; i++) {
            fields.put(carriedNames.get(i), asRead(cells, carriedCells[i]));
        }
        for (int cell = namedCells; cell < cells.count(); cell++) {
            if (!cells.isBlank(cell)) {
                fields.putIfAbsent(positionalName(cell), cells.asRead(cell));
            }
        }
        return Failures.inRecord(failure, origin, new MapValue(fields))
                .converting(converters.length, column -> columnCells[column] < cells.count()
                        ? value(column, cells)
                        : converters[column].absent());
    }

    /** Names the option that drops the row, if it looks like no record. */
    private static RecordFailure withAdvice(RecordFailure failure, Cells cells, Origin origin) {
        List<String> filled = IntStream.range(0, cells.count())
                .filter(cell -> !cells.isBlank(cell))
                .limit(origin.row() == 1 ? Long.MAX_VALUE : 1)
                .mapToObj(cell -> ValueText.of(cells.asRead(cell)).strip())
                .toList();
        if (filled.isEmpty()) {
            return failure;
        }
        if (TableRows.labelsFooter(filled.getFirst())) {
            return Failures.advising(failure, "; if the line is a total below the table, set `skip_footer`");
        }
        boolean mayBeUnits = origin.row() == 1 && filled.size() > 1
                && filled.stream().noneMatch(cell -> cell.isEmpty() || Character.isDigit(cell.charAt(0)));
        return mayBeUnits
                ? Failures.advising(failure, "; if the line holds units, set `skip_after_header`")
                : failure;
    }

    private boolean reordersHeader(Cells cells) {
        // One cell settles it for nearly every row.
        if (namedCells < 2 || !foldedNames.contains(folded(cells, 0))) {
            return false;
        }
        List<String> found = IntStream.range(0, namedCells).mapToObj(cell -> folded(cells, cell)).toList();
        return !found.equals(foldedNames) && new HashSet<>(found).equals(new HashSet<>(foldedNames));
    }

    private static String folded(Cells cells, int cell) {
        return LooseNames.fold(ValueText.of(asRead(cells, cell)));
    }

    private Value value(int column, Cells cells) {
        int cell = columnCells[column];
        return cell == NO_CELL ? converters[column].absent() : cells.convert(cell, converters[column]);
    }

    private void refuseUnnamedValues(Cells cells) {
        for (int cell = namedCells; cell < cells.count(); cell++) {
            if (!cells.isBlank(cell)) {
                Value value = cells.asRead(cell);
                throw new RecordFailure(Category.MALFORMED_RECORD, "cell " + (cell + 1) + " holds "
                        + ValueText.quote(value) + ", but the header gives that column no name").withValue(value);
            }
        }
    }

    private Carried carried(Cells cells) {
        if (carriedCells.length == 0) {
            return Carried.NONE;
        }
        Value[] values = new Value[carriedCells.length];
        for (int i = 0; i < values.length; i++) {
            Value value = cells.carry(carriedCells[i]);
            values[i] = value instanceof StringValue text ? undeclared.text(text) : value;
        }
        return new Carried(carriedNames, values);
    }

    private static Value asRead(Cells cells, int cell) {
        return cell == NO_CELL || cell >= cells.count() ? Value.NULL : cells.asRead(cell);
    }
}
