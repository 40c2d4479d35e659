package dev.clinker.service.preview;

import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.engine.preview.Preview;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A preview as the API shows it. */
@Schema(name = "Preview")
record PreviewView(
        @Schema(description = "Each node in execution order, followed by its named ports.") List<Table> nodes,
        @Schema(description = "The start of each output's first file.") List<Written> files,
        @Schema(description = "The first rejects, in the form of a job's.") List<ExactJson> rejects,
        JobReport.Records records,
        List<JobReport.NodeCounts> counts,
        List<JobWarning> warnings) {

    static PreviewView of(Preview preview, Trials trials) {
        JobReport report = preview.report();
        List<JobWarning> warnings = report.warnings().stream()
                .map(warning -> new JobWarning(trials.namingSettings(warning.message()), warning.node(),
                        warning.file()))
                .toList();
        return new PreviewView(preview.tables().stream().map(Table::of).toList(),
                preview.files().stream().map(Written::of).toList(),
                exact(preview.rejects()),
                report.records(), report.nodes(), warnings);
    }

    private static List<ExactJson> exact(List<String> objects) {
        return objects.stream().map(ExactJson::new).toList();
    }

    @Schema(name = "PreviewFile")
    record Written(
            String output,
            String file,
            @Schema(nullable = true, description = "Null unless it is UTF-8 text.") @Nullable String text,
            @Schema(description = "Whether more was written than is shown.") boolean truncated) {

        static Written of(Preview.Written start) {
            return new Written(start.output(), start.file(), start.text(), start.truncated());
        }
    }

    @Schema(name = "PreviewNode")
    record Table(
            @Schema(description = "`NODE` or `NODE.PORT`.") String name,
            List<Preview.Field> columns,
            List<ExactJson> rows,
            @Schema(description = "Whether more rows came than are shown.") boolean truncated) {

        static Table of(Preview.Table table) {
            return new Table(table.name(), table.columns(), exact(table.rows()), table.truncated());
        }
    }
}
