package dev.clinker.format.table;

import dev.clinker.format.BadFile;
import dev.clinker.format.convert.NameList;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row tried as the header: which of its cells name which columns. */
final class Header {
    /** Of two ways to part a line that is no header, the one with more cells shows better what the file holds. */
    static final Comparator<Header> BEST_FIRST = Comparator.comparingInt((Header header) -> -header.matches())
            .thenComparing(header -> !header.lacking().isEmpty())
            .thenComparingLong(Header::line)
            .thenComparingInt(header -> header.lacking().isEmpty() ? 0 : -header.cells.size());

    private final SourceColumns columns;
    private final List<String> cells;
    private final long line;
    private final List<String> names;
    private final Map<String, Integer> cellsOfFields = new HashMap<>();
    /** For each cell that repeats a name, the first cell that has it. */
    private final Map<Integer, Integer> repeats = new LinkedHashMap<>();
    private @Nullable String ambiguity;

    Header(SourceColumns columns, List<String> cells, long line) {
        this.columns = columns;
        this.cells = cells;
        this.line = line;
        this.names = numberRepeats(namesOf(cells));
        List<String> fields = columns.declared().stream().map(DeclaredColumn::field).distinct().toList();
        matchExactly(Set.copyOf(fields));
        matchLoosely(fields);
    }

    long line() {
        return line;
    }

    List<String> cells() {
        return cells;
    }

    /** How many cells it has, up to the last that is not blank. */
    int width() {
        return names.size();
    }

    /** Whether a row with these cells filled has a value under each of its names. */
    boolean isFilledBy(BitSet filled) {
        return IntStream.range(0, width()).allMatch(cell -> filled.get(cell) || Spaces.trim(cells.get(cell)).isEmpty());
    }

    boolean namesAll() {
        return columns.declared().stream().allMatch(column -> cellsOfFields.containsKey(column.field()));
    }

    /** How many of the declared fields it names. */
    int matches() {
        return cellsOfFields.size();
    }

    /** The fields that keep it from being the header. */
    List<String> lacking() {
        return columns.declared().stream()
                .filter(column -> !cellsOfFields.containsKey(column.field()))
                .filter(column -> !column.optional() || cellsOfFields.isEmpty())
                .map(DeclaredColumn::field)
                .distinct()
                .toList();
    }

    /** @throws BadFile if it leaves in doubt which cell a name means */
    Binding bind(IntPredicate isVacant) {
        Set<Integer> read = Set.copyOf(cellsOfFields.values());
        repeats.forEach((repeat, first) -> {
            if (read.contains(first) && !read.contains(repeat)) {
                throw new BadFile("the header on line " + line + " has " + ValueText.quote(names.get(first))
                        + " twice, so a column could read either; to take both, also declare a column that reads "
                        + ValueText.quote(names.get(repeat)), line);
            }
        });
        if (ambiguity != null) {
            throw new BadFile(ambiguity, line);
        }
        int[] columnCells = columns.declared().stream()
                .mapToInt(column -> cellsOfFields.getOrDefault(column.field(), Binding.NO_CELL))
                .toArray();
        return new Binding(columns, columnCells, names, isVacant, line);
    }

    private void matchExactly(Set<String> fields) {
        for (int cell = 0; cell < names.size(); cell++) {
            if (fields.contains(cells.get(cell))) {
                cellsOfFields.putIfAbsent(cells.get(cell), cell);
            }
        }
    }

    /** A cell that has been matched serves no second field. */
    private void matchLoosely(List<String> fields) {
        Set<Integer> taken = new HashSet<>(cellsOfFields.values());
        Map<String, List<Integer>> free = new HashMap<>();
        for (int cell = 0; cell < names.size(); cell++) {
            if (!taken.contains(cell)) {
                free.computeIfAbsent(LooseNames.fold(names.get(cell)), key -> new ArrayList<>()).add(cell);
            }
        }
        for (String field : fields) {
            List<Integer> found = cellsOfFields.containsKey(field) ? null : free.remove(LooseNames.fold(field));
            if (found == null) {
                continue;
            }
            cellsOfFields.put(field, found.getFirst());
            if (found.size() > 1 && ambiguity == null) {
                ambiguity = "in the header on line " + line + ", each of "
                        + NameList.quoted(found.stream().map(cells::get).toList()) + " could be `" + field
                        + "`; give the column the exact one as its `source_name`";
            }
        }
    }

    /** Calls the second {@code NAME} {@code NAME_2} and so on, passing over the names that the header has. */
    private List<String> numberRepeats(List<String> written) {
        Set<String> taken = new HashSet<>(written);
        Map<String, Integer> firstCells = new HashMap<>();
        Map<String, Integer> lastNumbers = new HashMap<>();
        List<String> unique = new ArrayList<>(written);
        for (int cell = 0; cell < written.size(); cell++) {
            String name = written.get(cell);
            Integer first = firstCells.putIfAbsent(name, cell);
            if (first != null) {
                repeats.put(cell, first);
                do {
                    unique.set(cell, name + "_" + (lastNumbers.merge(name, 1, Integer::sum) + 1));
                } while (!taken.add(unique.get(cell)));
            }
        }
        return unique;
    }

    /** The trimmed cells up to the last that is not blank, the blank ones named by position. */
    private static List<String> namesOf(List<String> cells) {
        String[] names = cells.stream().map(Spaces::trim).toArray(String[]::new);
        int count = names.length;
        while (count > 0 && names[count - 1].isEmpty()) {
            count--;
        }
        Arrays.setAll(names, cell -> names[cell].isEmpty() ? Binding.positionalName(cell) : names[cell]);
        return List.of(names).subList(0, count);
    }
}
