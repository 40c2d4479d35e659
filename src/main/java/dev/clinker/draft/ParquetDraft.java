package dev.clinker.draft;

import dev.clinker.format.nested.Node;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Parquet, written as NDJSON, which can hold its lists and structs. */
final class ParquetDraft {
    /** A source needs a column, and no file has this one. */
    private static final String NO_FIELD = "\u001fnone";

    private ParquetDraft() {}

    static Proposal propose(Sample sample) throws IOException {
        Proposal proposal = new Proposal("parquet");
        proposal.declare(List.of(ProposedColumn.text(NO_FIELD).with("default", "").with("optional", true)));
        List<String> names = sample.undeclaredFields(proposal);
        List<Row> rows = sample.rows(proposal);
        proposal.declare(IntStream.range(0, names.size()).mapToObj(i -> column(names.get(i), i, rows)).toList());
        proposal.writeJson("ndjson", true, true);
        return proposal;
    }

    private static ProposedColumn column(String name, int position, List<Row> rows) {
        List<Node> values = rows.stream()
                .map(row -> row.carried().values()[position])
                .filter(value -> !(value instanceof NullValue))
                .map(Node::of)
                .toList();
        Typing typing = NodeTypes.of(values);
        boolean onlyLooksDecimal = typing.kind() == Kind.DECIMAL && NodeTypes.areStrings(values);
        return ProposedColumn.text(name).typed(onlyLooksDecimal ? Typing.TEXT : typing, values.size() < rows.size());
    }
}
