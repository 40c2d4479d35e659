package dev.clinker.engine.reject;

import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.engine.output.Download;
import dev.clinker.engine.output.Downloads;
import dev.clinker.format.Formulas;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The files that {@code dlq} asks for. Their rows wait in spools, since a header depends on all of them. */
final class RejectFiles {
    private static final String MEDIA_TYPE = "text/csv;charset=UTF-8";

    private final JobScope job;
    private final ErrorHandling rules;
    private final Downloads downloads;
    private final Map<String, Sheet> byPath = new LinkedHashMap<>();

    RejectFiles(JobScope job, Downloads downloads, SpillSpace space) {
        this.job = job;
        this.rules = job.plan().settings().errorHandling();
        this.downloads = downloads;
        rules.rejectFiles().forEach(path -> byPath.put(path, new Sheet(space.newSpool())));
    }

    void add(Entry entry) {
        ErrorHandling.RejectRules own = rules.perSource().get(entry.source());
        Sheet sheet = byPath.get(own == null || own.path() == null ? rules.rejects().path() : own.path());
        if (sheet != null) {
            sheet.add(entry);
        }
    }

    void write() throws IOException {
        if (byPath.isEmpty()) {
            return;
        }
        RejectColumns about = new RejectColumns(job.context().startedAt(), rules.includeReason());
        for (Map.Entry<String, Sheet> file : byPath.entrySet()) {
            Download download = downloads.create(file.getKey(), file.getKey(), MEDIA_TYPE);
            file.getValue().write(file.getKey(), download, about);
            download.complete();
        }
    }

    private final class Sheet {
        private final Spool entries;

        /** The different lists of columns among the entries. The plan has only so many. */
        private final Set<List<String>> shapes = new LinkedHashSet<>();

        Sheet(Spool entries) {
            this.entries = entries;
        }

        void add(Entry entry) {
            entries.add(entry.toRow());
            if (rules.includeSourceRow() && !shapes.contains(entry.columnNames())) {
                shapes.add(List.copyOf(entry.columnNames()));
            }
        }

        void write(String path, Download download, RejectColumns about) throws IOException {
            List<String> own = ownColumns();
            List<NodeScope> nodes = job.nodes();
            SpreadsheetCsv csv = new SpreadsheetCsv(download.stream());
            csv.writeRow(Stream.concat(about.names().stream(), own.stream().map(csv::mark)).toList());
            try (entries) {
                RowCursor rows = entries.rows();
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    Entry entry = Entry.fromRow(row, nodes);
                    List<String> cells = new ArrayList<>();
                    about.appendCells(cells, entry);
                    ownCells(entry, own).forEach(cell -> cells.add(csv.mark(cell)));
                    csv.writeRow(cells);
                }
                download.countRecords(entries.rowCount());
            }
            csv.flush();
            if (csv.marks() > 0) {
                job.warnings()
                        .add(new JobWarning("`" + path + "`: " + Formulas.describeMarks(csv.marks()), null, path));
            }
        }

        private List<String> ownColumns() {
            List<String> union = shapes.stream().flatMap(List::stream).distinct().toList();
            return shapes.stream().allMatch(shape -> shape.size() == union.size())
                    ? union
                    : union.stream().sorted(Comparator.comparing(StringValue::of)).toList();
        }

        /** As the record had them, since the file may be read back as an input. */
        private static List<String> ownCells(Entry entry, List<String> columns) {
            Map<String, Value> values = new HashMap<>();
            for (int i = 0; i < entry.columnCount(); i++) {
                values.put(entry.fields().names().get(i), entry.fields().values()[i]);
            }
            return columns.stream().map(name -> RejectColumns.textOf(values.getOrDefault(name, Value.NULL))).toList();
        }
    }
}
