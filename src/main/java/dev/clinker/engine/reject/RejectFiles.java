package dev.clinker.engine.reject;

import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.engine.output.Downloads;
import dev.clinker.engine.output.PendingDownload;
import dev.clinker.format.Formulas;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.JsonText;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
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

    void add(RejectEntry entry) {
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
            PendingDownload download = downloads.create(file.getKey(), file.getKey(), MEDIA_TYPE);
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

        void add(RejectEntry entry) {
            entries.add(entry.toRow());
            if (rules.includeSourceRow() && !shapes.contains(entry.columnNames())) {
                shapes.add(List.copyOf(entry.columnNames()));
            }
        }

        void write(String path, PendingDownload download, RejectColumns about) throws IOException {
            List<String> own = ownColumns();
            List<NodeScope> nodes = job.nodes();
            SpreadsheetCsv csv = new SpreadsheetCsv(download.stream());
            csv.writeRow(Stream.concat(about.names().stream(), own.stream().map(csv::mark)).toList());
            try (entries) {
                RowCursor rows = entries.rows();
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    RejectEntry entry = RejectEntry.fromRow(row, nodes);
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
        private static List<String> ownCells(RejectEntry entry, List<String> columns) {
            Map<String, Value> values = new HashMap<>();
            for (int i = 0; i < entry.columnCount(); i++) {
                values.put(entry.fields().names().get(i), entry.fields().values()[i]);
            }
            return columns.stream().map(name -> RejectColumns.textOf(values.getOrDefault(name, Value.NULL))).toList();
        }
    }

    /** The columns that a reject file has ahead of the records' own. None of their cells can act as a formula. */
    static final class RejectColumns {
        private static final String PREFIX = "_cxl_dlq_";
        private static final String NO_SINGLE_FILE = "<merged>";
        private static final long VERSION_7 = 0x7000;
        private static final long VARIANT = Long.MIN_VALUE;

        private final SequencedMap<String, Function<RejectEntry, String>> cells = new LinkedHashMap<>();
        private final long idHigh;
        private long idLow;

        /** @param time of the job, which all its rejects share */
        RejectColumns(Instant time, boolean includeReason) {
            UUID random = UUID.randomUUID();
            this.idHigh = (time.toEpochMilli() << Short.SIZE) | VERSION_7 | (random.getMostSignificantBits() & 0xFFF);
            this.idLow = VARIANT | (random.getLeastSignificantBits() & (Long.MAX_VALUE >> 2));
            String timestamp = time.toString();
            cells.put("id", entry -> new UUID(idHigh, idLow++).toString());
            cells.put("timestamp", entry -> timestamp);
            cells.put("source_file", entry -> fileName(entry.origin().file()));
            cells.put("source_name", RejectEntry::source);
            cells.put("source_row", entry -> entry.origin().row() > 0 ? Long.toString(entry.origin().row()) : "");
            cells.put("triggering_field", entry -> ValueText.of(entry.field()));
            cells.put("triggering_value", entry -> textOf(entry.value()));
            if (includeReason) {
                cells.put("error_category", entry -> entry.category().id());
                cells.put("error_detail", RejectEntry::message);
            }
            cells.put("stage", RejectColumns::stage);
            cells.put("route", entry -> ValueText.of(entry.route()));
            cells.put("trigger", entry -> Boolean.toString(entry.category().isTrigger()));
        }

        List<String> names() {
            return cells.keySet().stream().map(name -> PREFIX + name).toList();
        }

        void appendCells(List<String> row, RejectEntry entry) {
            for (Function<RejectEntry, String> cell : cells.values()) {
                row.add(SpreadsheetCsv.defuse(cell.apply(entry)));
            }
        }

        /** An array or a map goes as JSON, which loses nothing of it. */
        static String textOf(Value value) {
            return ValueText.of(value instanceof ArrayValue || value instanceof MapValue
                    ? JsonText.COMPACT.of(value)
                    : value);
        }

        private static String fileName(SourceFile file) {
            return file.exists() ? file.name() : NO_SINGLE_FILE;
        }

        private static String stage(RejectEntry entry) {
            PlanNode node = entry.node().node();
            if (entry.category() == Category.CORRELATED || entry.category() == Category.GROUP_SIZE_EXCEEDED) {
                return "correlation_commit";
            }
            if (node instanceof SourceNode) {
                return "source";
            }
            return node instanceof RouteNode ? "route_eval" : node.type() + ":" + node.name();
        }
    }
}
