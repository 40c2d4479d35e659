package dev.clinker.format.json;

import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Outline;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.nested.TreeReader;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Document;
import dev.clinker.record.FieldType;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

record JsonReadPlan(JsonInput options, TreePlan trees, Outline outline) implements ReadPlan {

    @Override
    public Schema schema() {
        return trees.columns().schema();
    }

    @Override
    public Carrying carrying() {
        return trees.columns().undeclared().carrying(Carrying.LATE);
    }

    @Override
    public Map<String, Schema> sections() {
        return outline.schemas();
    }

    @Override
    public Function<String, @Nullable FieldType> fieldTypes(ReadContext context) {
        return name -> null;
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        Arrangement arrangement = arrangement(context);
        Document document = outline.isEmpty()
                ? Document.PLAIN
                : JsonSections.find(TextInput.open(context, options.encoding()), outline);
        TreeFile file = new TreeFile(trees, context, document);
        TextInput text = TextInput.open(context, options.encoding());
        if (arrangement == Arrangement.ARRAY && options.recordPath().isEmpty() && trees.splits().isEmpty()) {
            return new ArrayReader(text, file,
                    () -> new DocumentRecords(TextInput.open(context, options.encoding()), arrangement, List.of()));
        }
        if (arrangement != Arrangement.LINES) {
            return new TreeReader(file, new DocumentRecords(text, arrangement, options.recordPath()));
        }
        return trees.splits().isEmpty()
                ? new NdjsonReader(text, file)
                : new TreeReader(file, new LineRecords(text));
    }

    private Arrangement arrangement(ReadContext context) throws IOException {
        if (options.format() == null && options.recordPath().isEmpty()) {
            return Arrangement.of(TextInput.open(context, options.encoding()));
        }
        return options.format() == JsonInput.Format.NDJSON ? Arrangement.LINES : Arrangement.ARRAY;
    }
}
