package dev.clinker.draft;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Text in columns, which part where every line has a space. It is written as CSV. */
final class FixedDraft {
    private static final int LONGEST_LINE = 8 * 1024;

    private final FileHead head;
    private final List<int[]> lines;
    private final List<Field> fields = new ArrayList<>();

    /** In code points. */
    private record Field(int start, int end) {
        String in(int[] line) {
            int from = Math.min(start, line.length);
            return new String(line, from, Math.min(end, line.length) - from).strip();
        }
    }

    private FixedDraft(FileHead head, List<int[]> lines) {
        this.head = head;
        this.lines = lines;
    }

    /** Empty unless there are several lines, with a gap in common and some padding. */
    static Optional<FixedDraft> find(FileHead head) {
        List<String> lines = head.text().lines().filter(line -> !line.isBlank()).limit(FileSample.MOST_RECORDS)
                .toList();
        if (lines.size() < 2 || lines.stream().noneMatch(line -> line.contains("  "))
                || lines.stream().anyMatch(line -> line.length() > LONGEST_LINE)) {
            return Optional.empty();
        }
        FixedDraft draft = new FixedDraft(head, lines.stream().map(line -> line.codePoints().toArray()).toList());
        draft.findFields();
        return Optional.of(draft).filter(found -> found.fields.size() > 1);
    }

    Proposal propose(FileSample sample) throws IOException {
        Proposal proposal = head.propose("fixed_width");
        List<List<String>> top = lines.stream().limit(TableTop.ROWS)
                .map(line -> fields.stream().map(field -> field.in(line)).toList())
                .toList();
        List<String> names = top.getFirst();
        boolean named = TableTop.hasNameAboveData(top)
                && !names.contains("") && Set.copyOf(names).size() == names.size();
        if (named) {
            long blankLines = head.text().lines().takeWhile(String::isBlank).count();
            proposal.option("skip_rows", blankLines + 1, "the line of names");
        } else {
            proposal.output.put("include_header", false);
        }
        proposal.declare(IntStream.range(0, fields.size())
                .mapToObj(i -> column(named ? names.get(i) : "col_" + i, fields.get(i)))
                .toList());
        proposal.remarks.add("CHECK: the fields are cut where every line has a space. Compare them with the layout.");
        if (head.isCutShort() || lines.size() == FileSample.MOST_RECORDS) {
            sample.stopAfter(lines.size() - 1);
        }
        TextColumns.type(sample, proposal, TextColumns.Commas.UNKNOWN);
        return proposal;
    }

    private ProposedColumn column(String name, Field field) {
        ProposedColumn column = ProposedColumn.text(name)
                .with("start", field.start())
                .with("width", field.end() - field.start());
        boolean endsLines = lines.stream().anyMatch(line -> line.length > field.start() && line.length < field.end());
        return endsLines ? column.with("justify", "left") : column;
    }

    /** A gap goes to the field that it pads, so that a longer value in a later file still fits. */
    private void findFields() {
        BitSet used = new BitSet();
        for (int[] line : lines) {
            IntStream.range(0, line.length).filter(place -> line[place] != ' ').forEach(used::set);
        }
        int start = 0;
        int end = used.nextClearBit(Math.max(0, used.nextSetBit(0)));
        for (int next = used.nextSetBit(end); next >= 0; next = used.nextSetBit(end)) {
            Field run = new Field(next, used.nextClearBit(next));
            if (next - end > 1 || !isOverflow(run)) {
                int boundary = isLeftAligned(run) ? next : end;
                fields.add(new Field(start, boundary));
                FileSample.requireFewColumns(fields.size());
                start = boundary;
            }
            end = run.end();
        }
        fields.add(new Field(start, lines.stream().mapToInt(line -> line.length).max().orElse(end)));
    }

    /** Whether it only holds the last words of the longest values to its left. */
    private boolean isOverflow(Field run) {
        return lines.stream().anyMatch(line -> run.in(line).isEmpty())
                && lines.stream().noneMatch(line -> TextTypes.isDecimal(run.in(line)));
    }

    private boolean isLeftAligned(Field run) {
        return lines.stream().allMatch(line -> run.in(line).isEmpty() || line[run.start()] != ' ');
    }
}
