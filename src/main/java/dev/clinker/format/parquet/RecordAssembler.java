package dev.clinker.format.parquet;

import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.Node.Member;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.parquet.Element.Named;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.JsonValues;
import dev.clinker.record.Kind;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Puts the nested fields of records together from their columns. Belongs to the thread that opened the file. */
final class RecordAssembler {
    private static final int BYTES_OF_A_CURSOR = 1024;
    private static final int BYTES_OF_A_NODE = 48;

    private final ParquetFile file;
    private final TreePlan plan;
    private final Builder[] builders;
    private final List<ColumnCursor> cursors = new ArrayList<>();
    private final RecordMeter meter;
    private long textBytes;
    private long nodes;
    private FieldValues.@Nullable Fault fault;

    /** Takes one occurrence of an element from its columns. */
    @FunctionalInterface
    private interface Builder {
        Node take() throws IOException;
    }

    RecordAssembler(ParquetFile file, SequencedMap<String, Element> fields, TreePlan plan) {
        this.file = file;
        this.plan = plan;
        this.meter = new RecordMeter(file.resources().recordSize());
        this.builders = fields.entrySet().stream()
                .map(field -> builder(field.getKey(), field.getValue()))
                .toArray(Builder[]::new);
    }

    /** Whether the text of a JSON column is parsed on the way to its column. */
    static boolean parsesJson(Element.Scalar scalar, @Nullable DeclaredColumn column) {
        return column != null && Annotation.of(scalar.type()) == Annotation.Mark.JSON
                && (column.type().kind() == Kind.ARRAY || column.type().kind() == Kind.MAP || column.multiple());
    }

    /**
     * Moves to a row group, once all the records of the one before have been taken.
     *
     * @param others further columns to move, so that all can share their reads
     */
    void start(RowGroup group, List<PageReader> others) throws IOException {
        end();
        PageReader.start(group, Stream.concat(others.stream(), cursors.stream().map(ColumnCursor::pages)).toList());
        for (ColumnCursor cursor : cursors) {
            cursor.startChunk();
        }
    }

    /** Checks that the row group had no more values than its records took. */
    void end() {
        cursors.forEach(ColumnCursor::endChunk);
    }

    /** The fields of the row group's next record. */
    Node[] next() throws IOException {
        meter.restart(0);
        textBytes = 0;
        nodes = 0;
        fault = null;
        Node[] fields = new Node[builders.length];
        for (int i = 0; i < builders.length; i++) {
            fields[i] = builders[i].take();
        }
        return fields;
    }

    /** Why the last record is a bad one, if it is. */
    FieldValues.@Nullable Fault fault() {
        return fault;
    }

    /** About how much memory the last record holds. */
    long recordBytes() {
        return textBytes + (nodes + builders.length) * BYTES_OF_A_NODE;
    }

    private void countNode() {
        nodes++;
        meter.countNode();
    }

    /** Where an element is null or empty, each of its columns has one entry that says so. */
    private Builder builder(String name, Element element) {
        int first = cursors.size();
        Builder content = switch (element) {
            case Element.Scalar scalar -> scalar(name, scalar);
            case Element.Struct struct -> struct(name, struct);
            case Element.Repeated repeated -> repeated(name, repeated);
        };
        ColumnCursor[] columns = cursors.subList(first, cursors.size()).toArray(ColumnCursor[]::new);
        int present = element.present();
        int filled = element instanceof Element.Repeated ? present + 1 : present;
        Node empty = element instanceof Element.Repeated list && list.isMap()
                ? Node.of(MapValue.EMPTY)
                : new Node.Items(List.of());
        return () -> {
            int definition = columns[0].definition();
            if (definition >= filled) {
                return content.take();
            }
            for (ColumnCursor column : columns) {
                column.skipAbsent();
            }
            return definition < present ? Node.NULL : empty;
        };
    }

    private Builder scalar(String name, Element.Scalar scalar) {
        DeclaredColumn column = FieldSelection.readerOf(name, plan);
        boolean parsesJson = parsesJson(scalar, column);
        ScalarType type = ScalarType.of(scalar, column);
        file.memory().reserve(BYTES_OF_A_CURSOR);
        ColumnCursor cursor = new ColumnCursor(file, scalar, type);
        cursors.add(cursor);
        return () -> {
            Value value = cursor.take();
            if (value instanceof StringValue text) {
                textBytes += text.byteLength();
                meter.checkLength(textBytes);
                return parsesJson ? json(name, text) : Node.of(text);
            }
            return value != null ? Node.of(value) : fail(name, type.problem());
        };
    }

    /** Its commas and brackets bound how many values it will make. */
    private Node json(String name, StringValue text) {
        for (int at = text.start(); at < text.end(); at++) {
            if (text.bytes()[at] == ',' || text.bytes()[at] == '[' || text.bytes()[at] == '{') {
                countNode();
            }
        }
        try {
            return Node.of(JsonValues.parse(text));
        } catch (RecordFailure malformed) {
            return fail(name, "cannot be read: " + malformed.message());
        }
    }

    private Builder struct(String name, Element.Struct struct) {
        List<Named> members = struct.members();
        List<Builder> parts = members.stream()
                .map(member -> builder(kept(name + "." + member.name()), member.element()))
                .toList();
        return () -> {
            List<Member> taken = new ArrayList<>(parts.size());
            for (int i = 0; i < parts.size(); i++) {
                countNode();
                taken.add(new Member(members.get(i).name(), parts.get(i).take()));
            }
            return new Node.Group(taken);
        };
    }

    private Builder repeated(String name, Element.Repeated repeated) {
        Builder item = builder(name, repeated.item());
        ColumnCursor column = cursors.getLast();
        return () -> {
            List<Node> items = new ArrayList<>();
            do {
                countNode();
                items.add(item.take());
            } while (column.repetition() == repeated.repetition());
            return repeated.isMap() ? map(items) : new Node.Items(items);
        };
    }

    /** A map is never flattened, since its keys are data. Of a repeated key the last wins, as the format says. */
    private static Node map(List<Node> pairs) {
        SequencedMap<String, Value> entries = new LinkedHashMap<>();
        for (Node pair : pairs) {
            if (!(pair instanceof Node.Group group)) {
                throw ParquetFile.damaged("the columns of a map disagree");
            }
            String key = ValueText.of(group.members().getFirst().node().raw().untyped());
            entries.put(key, group.members().getLast().node().raw().untyped());
        }
        return Node.of(new MapValue(entries));
    }

    private String kept(String name) {
        file.memory().reserve(2L * name.length());
        return name;
    }

    private Node fail(String name, String problem) {
        if (fault == null) {
            fault = new FieldValues.Fault(name, problem);
        }
        return Node.NULL;
    }

    /**
     * Walks the entries of one column of a nested field, a page at a time. Belongs to the thread that opened the file.
     */
    private static final class ColumnCursor {
        private final Element.Scalar column;
        private final ScalarType type;
        private final PageReader pages;
        private final long[] stored = new long[1];
        private @Nullable DataPage page;
        private int leftInPage;
        private long entriesPassed;
        private int repetition;
        private int definition;

        ColumnCursor(ParquetFile file, Element.Scalar column, ScalarType type) {
            this.column = column;
            this.type = type;
            this.pages = new PageReader(file, column, false);
        }

        PageReader pages() {
            return pages;
        }

        /** Moves to the first entry of the row group that its {@link #pages()} have started. */
        void startChunk() throws IOException {
            loadEntry();
        }

        /** Checks that every entry was taken. */
        void endChunk() {
            if (page != null) {
                throw column.damaged("has more values than its rows");
            }
        }

        /** Of the next entry; 0 after the last. */
        int repetition() {
            return repetition;
        }

        int definition() {
            return definition;
        }

        /** Passes an entry that has no value. */
        void skipAbsent() throws IOException {
            pass(definition < column.present());
            loadEntry();
        }

        /** The next entry's value; null if it has the {@linkplain ScalarType#problem() problem} of its type. */
        @Nullable
        Value take() throws IOException {
            DataPage current = pass(definition == column.present());
            current.read(stored, 0, 1);
            Value value = type.reader().read(stored[0], current.bytes());
            loadEntry();
            return value;
        }

        private DataPage pass(boolean asExpected) {
            if (page == null || !asExpected) {
                throw column.damaged("has other values than its rows");
            }
            leftInPage--;
            entriesPassed++;
            return page;
        }

        private void loadEntry() throws IOException {
            if (page == null || leftInPage == 0) {
                page = null;
                repetition = 0;
                pages.release(entriesPassed);
                if (!pages.hasNext()) {
                    return;
                }
                page = pages.next(true);
                leftInPage = page.entries();
            }
            repetition = page.repetitions().next();
            definition = page.definitions().next();
        }
    }
}
