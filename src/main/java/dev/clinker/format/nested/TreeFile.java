package dev.clinker.format.nested;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Resources;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.table.NearMisses;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the trees of one file into rows, and remembers which fields they held. Any thread may call it. */
public final class TreeFile {
    private static final int MAX_REMEMBERED_FIELDS = 1_000;
    private static final int MAX_REMEMBERED_LENGTH = 200;

    private final TreePlan plan;
    private final ReadContext context;
    private final Document document;
    private final CarriedNameCache carriedNames = new CarriedNameCache();
    private final RowMaker rows;
    /** Whether each of the first undeclared fields is carried. */
    private final Map<String, Boolean> undeclared = new ConcurrentHashMap<>();
    /** These only ever become true, and are read once all threads are done, so races do no harm. */
    private final boolean[] held;
    private boolean hasRecords;

    public TreeFile(TreePlan plan, ReadContext context) {
        this(plan, context, Document.PLAIN);
    }

    /** @param document holds the file's sections */
    public TreeFile(TreePlan plan, ReadContext context, Document document) {
        this.document = document;
        this.plan = plan;
        this.context = context;
        this.rows = new RowMaker(plan, carriedNames);
        this.held = new boolean[plan.converters().size()];
    }

    public ReadContext context() {
        return context;
    }

    public Document document() {
        return document;
    }

    public TreePlan plan() {
        return plan;
    }

    /**
     * The row of a source that splits nothing to rows.
     *
     * @throws RecordFailure for a bad record, complete with its place
     */
    public Row row(Tree tree, Origin origin) {
        return row(flatten(tree), origin);
    }

    /**
     * Whether an undeclared field is carried rather than dropped.
     *
     * @throws BadFile if the source allows no such field
     */
    public boolean carries(String field, long line) {
        Boolean known = undeclared.get(field);
        if (known != null) {
            return known;
        }
        boolean carried = plan.undeclared().carries(field, line);
        if (undeclared.size() < MAX_REMEMBERED_FIELDS && field.length() <= MAX_REMEMBERED_LENGTH) {
            undeclared.put(field, carried);
        }
        return carried;
    }

    /** A list that equals {@code names}, and is the same instance for as many rows as possible. */
    public List<String> share(List<String> names) {
        return carriedNames.share(names);
    }

    /** Notes that the file has a record whose fields could be read. */
    public void noteRecord() {
        if (!hasRecords) {
            hasRecords = true;
        }
    }

    /** Notes that a record holds the column's field. Writes only once, so that threads do not contend. */
    public void noteHeld(int column) {
        if (!held[column]) {
            held[column] = true;
        }
    }

    /** For {@link #noteFields} of another instance: null if there was no record. */
    public Value fieldsSeen() {
        if (!hasRecords) {
            return Value.NULL;
        }
        SequencedMap<String, Value> others = new TreeMap<>();
        undeclared.forEach((field, carried) -> others.put(field, BoolValue.of(carried)));
        List<Value> columns = IntStream.range(0, held.length).<Value>mapToObj(at -> BoolValue.of(held[at])).toList();
        return new ArrayValue(List.of(new ArrayValue(columns), new MapValue(new LinkedHashMap<>(others))));
    }

    public void noteFields(Value seen) {
        if (!(seen instanceof ArrayValue(List<Value> parts))) {
            return;
        }
        noteRecord();
        List<Value> columns = ((ArrayValue) parts.getFirst()).items();
        IntStream.range(0, held.length).filter(at -> columns.get(at).equals(BoolValue.TRUE)).forEach(this::noteHeld);
        ((MapValue) parts.getLast()).entries().forEach((field, carried) -> {
            if (undeclared.size() < MAX_REMEMBERED_FIELDS) {
                undeclared.put(field, carried.equals(BoolValue.TRUE));
            }
        });
    }

    /**
     * To be called once every record has been read.
     *
     * @throws BadFile if the records spell an absent field in another way, and a default has taken its place
     */
    public void checkAbsentColumns() {
        for (int column = 0; hasRecords && column < held.length; column++) {
            Converter converter = plan.converters().get(column);
            if (!held[column]) {
                refuseOtherSpelling(converter.column());
                resources().warnings().once("absent " + converter.column().name(), () -> absent(converter));
            }
        }
    }

    /** Notes that a record holds the field, and says whether any column reads it. */
    boolean noteDeclared(String field) {
        int[] columns = plan.columnsOf(field);
        for (int column : columns) {
            noteHeld(column);
        }
        return columns.length > 0;
    }

    /**
     * A shortcut for the commonest record: single values that columns read, each standing once. Null for any other
     * record, and for one with a fault, which is left to the general path to describe.
     */
    @Nullable
    Row plainRow(Tree tree, Origin origin) {
        if (tree.fault() != null || tree.root().own() != null || !plan.splits().isEmpty()
                || plan.declares(MapKeys.TEXT)) {
            return null;
        }
        List<Converter> converters = plan.converters();
        Value[] values = new Value[converters.size()];
        try {
            for (Node.Member member : tree.root().members()) {
                int[] columns = plan.columnsOf(member.key());
                if (columns.length != 1 || values[columns[0]] != null || !(member.node() instanceof Node.Leaf leaf)) {
                    return null;
                }
                values[columns[0]] = converters.get(columns[0]).convert(leaf.raw());
                noteHeld(columns[0]);
            }
            for (int column = 0; column < values.length; column++) {
                values[column] = values[column] == null ? converters.get(column).absent() : values[column];
            }
        } catch (RecordFailure leftToTheGeneralPath) {
            return null;
        }
        noteRecord();
        return new Row(values, Carried.NONE, origin);
    }

    FlatRecord flatten(Tree tree) {
        FlatRecord record = new Flattener(this, 0, tree.line()).lifted(tree.root(), MapKeys.TEXT);
        if (tree.fault() == null) {
            noteRecord();
        } else {
            record.fail(tree.fault());
        }
        return record;
    }

    Row row(FlatRecord record, Origin origin) {
        return rows.row(record, origin);
    }

    public Origin origin(long row, long line) {
        return new Origin(context.file(), row, line, document);
    }

    Resources resources() {
        return context.resources();
    }

    private void refuseOtherSpelling(DeclaredColumn column) {
        for (String field : undeclaredFields()) {
            if (column.fallback() != null && NearMisses.hasSameLetters(column.field(), field)) {
                throw new BadFile("no record has the field `%s`, but some have %s; give the column `%s` that as its "
                        .formatted(column.field(), ValueText.quote(field), column.name()) + "`source_name`");
            }
        }
    }

    /** None once there are too many to remember, since those that are kept then depend on which thread came first. */
    private Set<String> undeclaredFields() {
        return undeclared.size() < MAX_REMEMBERED_FIELDS ? new TreeSet<>(undeclared.keySet()) : Set.of();
    }

    private String absent(Converter converter) {
        String name = converter.column().name();
        String field = converter.column().field();
        String reader = field.equals(name) ? "" : ", which the column `" + name + "` reads";
        String guess = Suggestions.didYouMean(field, undeclaredFields()).map("; "::concat).orElse("");
        return "no record has the field `" + field + "`" + reader + guess;
    }

    /**
     * One list instance for each set of carried names that a file's records have had lately. Any thread may call it.
     */
    static final class CarriedNameCache {
        private static final int MAX_LISTS = 1_024;
        private static final long MAX_BYTES = 4L << 20;
        private static final int BYTES_PER_NAME = 48;

        private final Map<List<String>, List<String>> lists = new ConcurrentHashMap<>();
        private final AtomicLong bytes = new AtomicLong();

        List<String> share(List<String> names) {
            List<String> known = lists.get(names);
            if (known != null) {
                return known;
            }
            long size = names.stream().mapToLong(name -> BYTES_PER_NAME + name.length()).sum();
            if (bytes.addAndGet(size) > MAX_BYTES || lists.size() >= MAX_LISTS) {
                lists.clear();
                bytes.set(size);
            }
            return lists.computeIfAbsent(List.copyOf(names), copy -> copy);
        }
    }
}
