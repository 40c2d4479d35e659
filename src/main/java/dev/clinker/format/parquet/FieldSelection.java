package dev.clinker.format.parquet;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.NameList;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.parquet.Element.Named;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.SplitToRows;
import dev.clinker.format.table.LooseNames;
import dev.clinker.record.FieldType;
import dev.clinker.record.Kind;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses which of a file's fields to read. Structs are flattened to dotted names here, once for all records. */
final class FieldSelection {
    private static final int BYTES_PER_NAME = 128;

    private final TreePlan plan;
    private final ParquetFile file;
    private final Map<String, SplitToRows> splits = new HashMap<>();
    private final SequencedMap<String, Element> fields = new LinkedHashMap<>();
    /** Every name that a column could read. */
    private final Map<String, Element> names = new LinkedHashMap<>();

    FieldSelection(TreePlan plan, ParquetFile file) {
        this.plan = plan;
        this.file = file;
        plan.splits().forEach(split -> splits.put(split.field().value(), split));
    }

    /** The first column that reads a field; null if none does. */
    static @Nullable DeclaredColumn readerOf(String field, TreePlan plan) {
        int[] readers = plan.columnsOf(field);
        return readers.length == 0 ? null : plan.converters().get(readers[0]).column();
    }

    /**
     * The fields that are declared, split to rows or carried, in the file's order.
     *
     * @throws BadFile if the file lacks a column, or has a field that is not allowed
     */
    SequencedMap<String, Element> fields() {
        List<String> undeclared = new ArrayList<>();
        FileSchema.of(file.schema()).forEach(field -> visit(field.name(), field.element(), false, undeclared));
        requireColumns();
        undeclared.stream().filter(name -> !plan.columns().undeclared().carries(name, 0)).forEach(fields::remove);
        return fields;
    }

    /** Of every field that rows can have, by their name for it; null where a value may differ from the stored one. */
    Map<String, @Nullable FieldType> types() {
        fields();
        Map<String, @Nullable FieldType> inFile = new HashMap<>();
        names.forEach((name, element) -> inFile.put(name, FooterField.typeOf(element)));
        positionColumns().forEach(name -> inFile.put(name, FieldType.of(Kind.INT)));
        Map<String, @Nullable FieldType> types = new HashMap<>(inFile);
        for (DeclaredColumn column : plan.columns().declared()) {
            boolean asStored = column.fallback() == null || column.type().kind() == Kind.DATE_TIME;
            types.put(column.name(), asStored ? inFile.getOrDefault(column.field(), FieldType.NONE) : null);
        }
        return types;
    }

    /** @param taken whether a column takes a struct around it whole */
    private void visit(String name, Element element, boolean taken, List<String> undeclared) {
        note(name, element);
        if (splits.containsKey(name)) {
            add(name, element);
            noteWithin(name, element);
            return;
        }
        boolean declared = plan.columnsOf(name).length > 0;
        if (declared || !(taken || element instanceof Element.Struct)) {
            add(name, element);
            if (!declared) {
                undeclared.add(name);
            }
        }
        // When rows are split, the flattening of each record finds what lies within a struct that is taken whole.
        boolean foundLater = declared && !splits.isEmpty();
        if (foundLater) {
            noteWithin(name, element);
        } else if (element instanceof Element.Struct struct) {
            for (Named member : struct.members()) {
                visit(name + "." + member.name(), member.element(), taken || declared, undeclared);
            }
        }
    }

    private void add(String name, Element element) {
        if (fields.put(name, element) != null) {
            throw new BadFile("the Parquet file has the field " + ValueText.quote(name) + " twice");
        }
    }

    private void noteWithin(String name, Element element) {
        SplitToRows split = splits.get(name);
        Element occurrence = split != null && element instanceof Element.Repeated list ? list.item() : element;
        note(name, occurrence);
        boolean lifts = split != null && split.mode() == SplitToRows.Mode.EXTRACT;
        if (occurrence instanceof Element.Struct struct) {
            struct.members().forEach(member -> noteWithin(lifts ? member.name() : name + "." + member.name(),
                    member.element()));
        } else if (lifts) {
            note(name.substring(name.lastIndexOf('.') + 1), occurrence);
        }
    }

    private void note(String name, Element element) {
        file.memory().reserve(BYTES_PER_NAME + 2L * name.length());
        names.put(name, element);
    }

    private List<String> positionColumns() {
        return plan.splits().stream()
                .flatMap(split -> Stream.ofNullable(split.positionColumn()))
                .map(Spanned::value)
                .toList();
    }

    private void requireColumns() {
        Set<String> present = new LinkedHashSet<>(names.keySet());
        present.addAll(positionColumns());
        Map<String, String> byLooseName = new HashMap<>();
        present.stream().filter(name -> plan.columnsOf(name).length == 0)
                .forEach(name -> byLooseName.putIfAbsent(LooseNames.fold(name), name));
        for (DeclaredColumn column : plan.columns().declared()) {
            if (present.contains(column.field())) {
                continue;
            }
            // Or an optional column would be taken for missing, and its values lost.
            String alike = byLooseName.get(LooseNames.fold(column.field()));
            if (alike != null) {
                throw new BadFile("the Parquet file has no column `" + column.field() + "`, but "
                        + ValueText.quote(alike) + "; names must match exactly, so give that as the column's "
                        + "`source_name`");
            }
            if (!column.optional()) {
                throw new BadFile("the Parquet file has no column `" + column.field() + "`, but "
                        + NameList.quoted(present) + "; give the column the file's name for it "
                        + "as its `source_name`, or `optional: true` if the file may lack it");
            }
        }
    }
}
