package dev.clinker.format.catalog;

import dev.clinker.format.BadFile;
import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.format.convert.Survey;
import dev.clinker.format.schema.FileSpellings;
import dev.clinker.record.Category;
import dev.clinker.record.FieldType;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets each file settle its own spellings, in any format. It reads the file's first records once, row by row, and then
 * gives the file a plan of its own, so that nothing depends on how the file is later cut into chunks.
 *
 * @param planner plans the source again for one file
 */
record SurveyedPlan(ReadPlan plan, Supplier<Survey> surveys, Function<FileSpellings, ReadPlan> planner)
        implements
            ReadPlan {

    @Override
    public Schema schema() {
        return plan.schema();
    }

    @Override
    public Carrying carrying() {
        return plan.carrying();
    }

    @Override
    public Map<String, Schema> sections() {
        return plan.sections();
    }

    @Override
    public Function<String, @Nullable FieldType> fieldTypes(ReadContext context) throws IOException {
        return plan.fieldTypes(context);
    }

    @Override
    public boolean maySplit() {
        return plan.maySplit();
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        Survey survey = surveys.get();
        ReadPlan collecting = planner.apply(survey);
        if (!survey.isNeeded()) {
            return plan.open(context);
        }
        readFirstRecords(collecting, survey, context);
        return planner.apply(survey.verdict(context.resources().warnings())).open(context);
    }

    private static void readFirstRecords(ReadPlan collecting, Survey survey, ReadContext context) throws IOException {
        Resources silent = context.resources().withWarnings(Warnings.NONE);
        try (FormatReader reader = collecting.open(new ReadContext(context.input(), context.file(), silent))) {
            survey.endRecord(0);
            int records = 0;
            while (records < Survey.RECORDS && readRecord(reader, survey)) {
                records++;
            }
        } catch (BadFile | LimitExceeded metAgainByTheRealReading) {
            survey.dropRecord();
        }
    }

    private static boolean readRecord(FormatReader reader, Survey survey) throws IOException {
        try {
            Row row = reader.next();
            survey.endRecord(row == null ? 0 : row.origin().line());
            return row != null;
        } catch (RecordFailure failure) {
            if (failure.category() == Category.MALFORMED_RECORD) {
                survey.dropRecord();
            } else {
                survey.endRecord(failure.origin().line());
            }
            return true;
        }
    }
}
