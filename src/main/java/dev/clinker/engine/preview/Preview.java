package dev.clinker.engine.preview;

import dev.clinker.engine.job.JobReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a preview saw. If its report has an error, that is as far as it came.
 *
 * @param tables one for each node in the plan's order, each followed by one for each of its named ports
 * @param files the first file of each output that made one
 * @param rejects the first lines of the job's log of rejects
 */
public record Preview(JobReport report, List<Table> tables, List<Written> files, List<String> rejects) {
    /**
     * How much a preview reads and keeps.
     *
     * @param rows read from each source, and kept in each table
     * @param bytes of all tables, files and rejects together
     */
    public record Size(int rows, long bytes) {}

    /**
     * The first rows that left a node or a port.
     *
     * @param name {@code NODE} or {@code NODE.PORT}
     * @param rows each a JSON object
     * @param truncated whether there were more
     */
    public record Table(String name, List<Field> columns, List<String> rows, boolean truncated) {}

    /**
     * The start of a file.
     *
     * @param text null unless the file is UTF-8 text
     * @param truncated whether there was more
     */
    public record Written(String output, String file, @Nullable String text, boolean truncated) {}

    /** @param carried whether it is no column of the plan, but a field that the rows shown bring from their file */
    public record Field(String name, String type, boolean carried) {}
}
