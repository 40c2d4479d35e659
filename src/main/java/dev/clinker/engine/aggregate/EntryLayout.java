package dev.clinker.engine.aggregate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.engine.flow.Partitioner;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyBatch;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyField;
import dev.clinker.spill.KeyHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form in which records and groups travel. An <em>entry</em> is an array of values:
 *
 * <ol>
 * <li>the payload: a record's arguments, or a group's saved state, or its results
 * <li>{@link #SAVED} if the payload is saved state; otherwise null, or a record's ordinal while its session is found
 * <li>the ranks, which are hidden keys that order the output ahead of input order, as a window's number does
 * <li>under {@code scope: document}, the file and the document in it, which are hidden keys too
 * <li>the values of {@code group_by}
 * <li>the marks that a group keeps from its first record
 * </ol>
 */
final class EntryLayout {
    static final Value SAVED = BoolValue.TRUE;

    private final List<Kind> kindsAfterPayload = new ArrayList<>();

    private final List<AggregateCall> calls;
    private final int ordinalAt;
    private final int documentAt;
    private final int keysAt;
    private final int marksAt;
    private final int width;
    private final KeyEncoder identity;
    private final Kind[] identityKinds;
    private final KeyEncoder keys;
    private final boolean keepsValues;

    EntryLayout(AggregateNode node) {
        this.calls = node.program().calls();
        this.ordinalAt = Math.max(calls.size(), node.program().argumentCount());
        this.documentAt = ranksAt() + rankCount(node.window());
        this.keysAt = documentAt + (node.scope() == AggregateNode.Scope.DOCUMENT ? 2 : 0);
        this.marksAt = keysAt + node.keys().size();
        this.width = marksAt + node.marks().kept().size();
        List<KeyField> fields = IntStream.range(ranksAt(), marksAt)
                .mapToObj(at -> KeyField.ascending(at,
                        at < keysAt ? Kind.INT : node.keyColumns().column(at - keysAt).type().kind()))
                .toList();
        this.identity = new KeyEncoder(fields);
        this.identityKinds = fields.stream().map(KeyField::kind).toArray(Kind[]::new);
        this.keys = new KeyEncoder(fields.subList(keysAt - ranksAt(), fields.size()));
        kindsAfterPayload.add(Kind.BOOL);
        fields.forEach(field -> kindsAfterPayload.add(field.kind()));
        node.marks().kept().forEach(mark -> kindsAfterPayload.add(Kind.ANY));
        this.keepsValues = calls.stream().anyMatch(AggregateCall::keepsValues);
    }

    List<AggregateCall> calls() {
        return calls;
    }

    /** Whether a record can add any amount of memory to a group that exists already. */
    boolean keepsValues() {
        return keepsValues;
    }

    boolean hasRanks() {
        return documentAt > ranksAt();
    }

    /** From here to the end stands what all entries of a group share. */
    int ranksAt() {
        return ordinalAt + 1;
    }

    int keysAt() {
        return keysAt;
    }

    Value[] newEntry() {
        Value[] entry = new Value[width];
        Arrays.fill(entry, Value.NULL);
        return entry;
    }

    int ordinalAt() {
        return ordinalAt;
    }

    int width() {
        return width;
    }

    /** What the payload of a record most likely holds. */
    List<Kind> kindsOfArguments() {
        return padded(calls.stream().flatMap(call -> call.arguments().stream())).toList();
    }

    /** What a whole entry most likely holds before it has results. */
    List<Kind> kindsOfEntries() {
        return Stream.concat(kindsOfArguments().stream(), kindsAfterPayload.stream()).toList();
    }

    /** Of {@link #identityColumns}. */
    Partitioner partitioner(KeyHash hasher) {
        return Partitioner.byColumns(IntStream.range(ranksAt(), marksAt).toArray(), List.of(identityKinds), hasher);
    }

    /** What a whole entry most likely holds once its payload is results. */
    List<Kind> kindsOfResults() {
        return Stream.concat(padded(calls.stream().map(AggregateCall::type)), kindsAfterPayload.stream()).toList();
    }

    void setRank(Value[] entry, int index, long rank) {
        entry[ranksAt() + index] = new IntValue(rank);
    }

    void setDocument(Value[] entry, Origin origin) {
        if (keysAt > documentAt) {
            entry[documentAt] = new IntValue(origin.fileOfDocument());
            entry[documentAt + 1] = new IntValue(origin.document().number());
        }
    }

    boolean isSaved(Value[] entry) {
        return entry[ordinalAt] instanceof BoolValue;
    }

    Value[] keys(Value[] entry) {
        return Arrays.copyOfRange(entry, keysAt, marksAt);
    }

    int marksAt() {
        return marksAt;
    }

    Value[] marks(Value[] entry) {
        return Arrays.copyOfRange(entry, marksAt, width);
    }

    /** Appends what tells the entry's group from all others. */
    void appendIdentity(ByteBuilder out, Value[] entry) {
        identity.append(out, entry);
    }

    /** The same for some rows of a batch of entries. */
    KeyBatch identities(Vector[] entries, Selection rows, KeyHash hashes) {
        return new KeyBatch(identityColumns(entries), identityKinds, rows, hashes);
    }

    Vector[] identityColumns(Vector[] entries) {
        return Arrays.copyOfRange(entries, ranksAt(), marksAt);
    }

    /** Appends the values of {@code group_by} alone. */
    void appendKeys(ByteBuilder out, Value[] entry) {
        keys.append(out, entry);
    }

    /** Appends the sort key that puts entries in the order of their ranks, and then of any ordinal. */
    void appendOrder(ByteBuilder out, Row entry) {
        for (int at = ranksAt(); at < documentAt; at++) {
            KeyEncoder.appendLong(out, numberAt(entry.values(), at));
        }
        if (entry.get(ordinalAt) instanceof IntValue ordinal) {
            KeyEncoder.appendLong(out, ordinal.value());
        }
    }

    private Stream<Kind> padded(Stream<Type> payload) {
        return Stream.concat(payload.map(Type::kind), Stream.generate(() -> Kind.ANY)).limit(ordinalAt);
    }

    private static long numberAt(Value[] entry, int at) {
        return ((IntValue) entry[at]).value();
    }

    private static int rankCount(@Nullable TimeWindow window) {
        return switch (window) {
            case null -> 0;
            case TimeWindow.Fixed fixed -> 1;
            case TimeWindow.Session session -> 2;
        };
    }
}
