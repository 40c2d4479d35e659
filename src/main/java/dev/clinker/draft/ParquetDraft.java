package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.convert.NameList;
import dev.clinker.format.parquet.FooterField;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.FieldType;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Parquet, with the types that its footer gives, written as NDJSON, which can hold its lists and structs. */
final class ParquetDraft {
    private ParquetDraft() {}

    static Proposal propose(FileSample sample) throws IOException {
        Proposal proposal = new Proposal("parquet");
        List<ProposedColumn> columns = new ArrayList<>();
        List<String> unreadable = new ArrayList<>();
        for (FooterField field : FooterField.of(sample.context())) {
            FileSample.requireShortName(field.name());
            if (field.type().kind() == Kind.ERROR) {
                unreadable.add(field.name());
            } else {
                columns.add(column(field));
            }
        }
        if (columns.isEmpty()) {
            throw new BadFile("the Parquet file has no column of a type that can be read");
        }
        if (!unreadable.isEmpty()) {
            proposal.keys.add(new Proposal.Setting("on_unmapped", "drop",
                    "CHECK: leaves out " + NameList.quoted(unreadable) + ", since no column can hold such a type"));
        }
        proposal.declare(columns);
        proposal.writeJson("ndjson", true, true);
        loosenWhatFails(proposal, sample);
        return proposal;
    }

    private static ProposedColumn column(FooterField field) {
        FieldType type = field.type();
        ProposedColumn column = ProposedColumn.text(field.name()).typed(InferredType.of(type.kind()), field.nullable());
        return type.isList() ? column.multiple() : column;
    }

    /** A float may be NaN, and a decimal wider than a column holds. The footer does not tell, but the sample does. */
    private static void loosenWhatFails(Proposal proposal, FileSample sample) throws IOException {
        List<ProposedColumn> typed = List.copyOf(proposal.columns);
        if (typed.stream().noneMatch(ParquetDraft::mayBeText)) {
            return;
        }
        proposal.declare(typed.stream().map(column -> mayBeText(column) ? loosened(column) : column).toList());
        List<Row> rows = sample.rows(proposal);
        for (int i = 0; i < typed.size(); i++) {
            int position = i;
            if (rows.stream().noneMatch(row -> holdsText(row.get(position)))) {
                proposal.columns.set(position, typed.get(position));
            }
        }
    }

    private static boolean mayBeText(ProposedColumn column) {
        return column.typing().kind() == Kind.FLOAT || column.typing().kind() == Kind.DECIMAL;
    }

    private static ProposedColumn loosened(ProposedColumn column) {
        String what = column.typing().kind() == Kind.FLOAT ? "NaN or an infinity" : "a number too wide for a decimal";
        return column.typed(InferredType.of(Kind.ANY, "CHECK: holds " + what + ", which is read as text"), true);
    }

    private static boolean holdsText(Value value) {
        return value instanceof ArrayValue(List<Value> items)
                ? items.stream().anyMatch(StringValue.class::isInstance)
                : value instanceof StringValue;
    }
}
