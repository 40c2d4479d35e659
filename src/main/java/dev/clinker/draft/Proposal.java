package dev.clinker.draft;

import dev.clinker.record.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A source and an output in the making. A setting's value is text, a number, a bool, or a list or map of these. */
final class Proposal {
    final String type;
    final List<Setting> options = new ArrayList<>();
    /** What stands beside the source's {@code options}. */
    final List<Setting> keys = new ArrayList<>();
    /** None for a row for each segment. */
    final List<ProposedColumn> columns = new ArrayList<>();
    /** Lines of comment for the end of the source. */
    final List<String> remarks = new ArrayList<>();
    final Map<String, Object> output = new LinkedHashMap<>(Map.of("type", "csv"));
    /** Lines of comment for the top of the pipeline. */
    final List<String> findings = new ArrayList<>();
    /** Whether the sample has bad records, so that it runs only under {@code strategy: continue}. */
    boolean rejectsRecords;

    record Setting(String key, Object value, String comment) {}

    Proposal(String type) {
        this.type = type;
    }

    void option(String key, Object value) {
        option(key, value, "");
    }

    void option(String key, Object value, String comment) {
        options.add(new Setting(key, value, comment));
    }

    void removeOption(String key) {
        options.removeIf(option -> option.key().equals(key));
    }

    /** Whether it reads the same fields in the same way, whatever their types. */
    boolean isLike(Proposal other) {
        return type.equals(other.type) && options.equals(other.options) && keys.equals(other.keys)
                && columnNames().equals(other.columnNames());
    }

    List<String> columnNames() {
        return columns.stream().map(ProposedColumn::name).toList();
    }

    void declare(List<ProposedColumn> replacement) {
        FileSample.requireFewColumns(replacement.size());
        columns.clear();
        columns.addAll(replacement);
    }

    /** @param format {@code array} or {@code ndjson} */
    void writeJson(String format, boolean decimalsAsNumbers, boolean nulls) {
        Map<String, Object> written = new LinkedHashMap<>(Map.of("format", format));
        if (decimalsAsNumbers && columns.stream().anyMatch(column -> column.typing().kind() == Kind.DECIMAL)) {
            written.put("decimals", "number");
        }
        output.put("type", "json");
        output.put("options", written);
        if (nulls) {
            output.put("preserve_nulls", true);
        }
    }
}
