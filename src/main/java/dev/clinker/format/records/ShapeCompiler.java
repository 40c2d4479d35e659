package dev.clinker.format.records;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.convert.Undeclared;
import dev.clinker.format.records.RowShape.Read;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.DeclaredSchema;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.OnUnmapped;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out a source's columns, and which cell of each type of record each one reads. */
final class ShapeCompiler {
    /** Every type has a place for every column, so their product is bounded. */
    private static final int MOST_PLACES = 1_000_000;

    private final SourceDeclaration source;
    private final Spellings spellings;
    private final Diagnostics diagnostics;
    private final DeclaredSchema layout;
    private final List<Variety> varieties;
    /** Every field that any type has, in first-declared order, with its declarations. */
    private final Map<String, List<DeclaredColumn>> fields = new LinkedHashMap<>();

    /** @param id null in a file of one type */
    private record Variety(@Nullable String id, List<DeclaredColumn> columns) {}

    ShapeCompiler(SourceDeclaration source, Spellings spellings, Diagnostics diagnostics) {
        this.source = source;
        this.spellings = spellings;
        this.diagnostics = diagnostics;
        this.layout = RowShapes.layoutOf(source);
        this.varieties = layout.form() instanceof Records records
                ? records.types().stream().map(type -> new Variety(type.id().value(), type.schema().columns())).toList()
                : List.of(new Variety(null, layout.columns()));
    }

    RowShapes compile() {
        collectFields();
        List<DeclaredColumn> columns = source.formatSchema() == null ? allColumns() : listedColumns();
        Set<String> read = columns.stream().map(this::fieldOf).collect(Collectors.toSet());
        List<String> unlisted = fields.keySet().stream().filter(field -> !read.contains(field)).toList();
        List<String> carried = source.onUnmapped() == OnUnmapped.AUTO_WIDEN ? unlisted : List.of();
        Schema schema = new Schema(columns.stream().map(this::column).toList());
        List<RowShape> shapes = new ArrayList<>();
        if ((long) varieties.size() * (columns.size() + carried.size()) > MOST_PLACES) {
            diagnostics.error(Code.TOO_LARGE, layout.span(), "the record types times their different columns are "
                    + "more than " + MOST_PLACES);
        } else {
            varieties.forEach(variety -> shapes.add(shape(variety, columns, schema.names(), carried)));
        }
        return new RowShapes(schema, shapes, unlisted, carried,
                new Undeclared(source.onUnmapped(), columns, spellings.trim()));
    }

    private boolean isTagged() {
        return layout.form() instanceof Records;
    }

    private String fieldOf(DeclaredColumn column) {
        return source.formatSchema() == null ? column.name() : column.field();
    }

    private void collectFields() {
        if (isTagged()) {
            DeclaredColumn recordType = DeclaredColumn.of(RowShapes.RECORD_TYPE, Type.STRING, layout.span());
            fields.put(recordType.name(), new ArrayList<>(Collections.nCopies(varieties.size(), recordType)));
        }
        for (Variety variety : varieties) {
            for (DeclaredColumn column : variety.columns) {
                checkField(column);
                fields.computeIfAbsent(column.name(), name -> new ArrayList<>()).add(column);
            }
        }
    }

    private void checkField(DeclaredColumn column) {
        if (isTagged() && column.name().equals(RowShapes.RECORD_TYPE)) {
            diagnostics.error(Code.INVALID_NAME, column.span(), "a record type has a column named `record_type`")
                    .help("that column is made for you, and holds the type's `id`; rename this one");
        }
        Spanned<String> sourceName = column.sourceName();
        if (sourceName != null) {
            diagnostics.warning(Code.NO_EFFECT, sourceName.span(), "column `" + column.name() + "` is found by its "
                    + "position, not by its `source_name`");
        }
    }

    private List<DeclaredColumn> allColumns() {
        return fields.values().stream().map(shared -> shared.getFirst().withType(commonType(shared))).toList();
    }

    private Type commonType(List<DeclaredColumn> shared) {
        DeclaredColumn first = shared.getFirst();
        Type common = first.type();
        for (DeclaredColumn other : shared) {
            common = new Type(commonKind(first, common.kind(), other), common.nullable() || other.type().nullable());
        }
        return common;
    }

    private Kind commonKind(DeclaredColumn first, Kind earlier, DeclaredColumn other) {
        Kind kind = other.type().kind();
        if (kind == earlier) {
            return kind;
        }
        if (Set.of(Kind.INT, Kind.FLOAT).containsAll(List.of(kind, earlier))) {
            return Kind.FLOAT;
        }
        if (kind != Kind.ERROR && earlier != Kind.ERROR && !first.name().equals(RowShapes.RECORD_TYPE)) {
            diagnostics.error(Code.CONFLICT, other.span(), "column `" + other.name() + "` is `" + kind
                    + "` here, but `" + earlier + "` in an earlier record type")
                    .help("give them one `type`, or different names")
                    .related("first declared here", first.span());
        }
        return Kind.ERROR;
    }

    private List<DeclaredColumn> listedColumns() {
        for (DeclaredColumn column : source.schema().columns()) {
            if (layout.isComplete(true) && !fields.containsKey(column.field())) {
                diagnostics.error(Code.UNKNOWN_COLUMN, column.span(), "`format_schema` has no field `" + column.field()
                        + "`").suggest(column.field(), fields.keySet());
            }
        }
        return source.schema().columns();
    }

    private Column column(DeclaredColumn declared) {
        List<DeclaredColumn> inTypes = fields.getOrDefault(fieldOf(declared), List.of());
        boolean inEveryType = inTypes.size() >= varieties.size();
        Column column = (inEveryType ? declared : declared.withType(declared.type().orNull())).toColumn();
        boolean oneScale = inTypes.stream().allMatch(field -> Objects.equals(field.toColumn().known(), column.known()));
        return oneScale ? column : column.knownAs(null);
    }

    private RowShape shape(Variety variety, List<DeclaredColumn> columns, List<String> names, List<String> carried) {
        Map<String, Integer> cells = new HashMap<>();
        variety.columns.forEach(column -> cells.put(column.name(), cells.size()));
        List<DeclaredColumn> wanted = new ArrayList<>(columns);
        carried.forEach(field -> wanted.add(DeclaredColumn.of(field, Type.ANY, layout.span())));
        Value[] blank = new Value[wanted.size()];
        List<Read> reads = new ArrayList<>();
        for (int slot = 0; slot < blank.length; slot++) {
            DeclaredColumn column = wanted.get(slot);
            Integer cell = cells.get(fieldOf(column));
            boolean holdsId = fieldOf(column).equals(RowShapes.RECORD_TYPE);
            blank[slot] = holdsId && variety.id != null ? StringValue.of(variety.id) : Value.NULL;
            if (cell != null) {
                Converter converter = converter(column, variety.columns.get(cell));
                reads.add(new Read(cell, converter, slot, column.type().kind() == Kind.FLOAT));
            }
        }
        return new RowShape(reads, blank, names, carried);
    }

    private Converter converter(DeclaredColumn column, DeclaredColumn field) {
        DeclaredColumn reader = source.formatSchema() == null ? field : column.filledFrom(field);
        return SourceColumns.compile(List.of(reader), source, spellings, diagnostics).converters().getFirst();
    }
}
