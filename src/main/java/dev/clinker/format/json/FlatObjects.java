package dev.clinker.format.json;

import dev.clinker.batch.Vector;
import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.RawValue;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Carried;
import dev.clinker.record.JsonText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut from a record's text to vectors, for a sound object whose fields hold scalars, arrays of scalars or more
 * such objects. It gives up on any other text and never says why: that is left to the general path, with which it must
 * agree. Tuned. Belongs to one thread.
 */
final class FlatObjects {
    private static final int MAX_KEYS = 1_024;
    private static final int MAX_ITEMS = 1_024;
    private static final int MAX_DEPTH = 16;
    private static final int LONGEST_NAME = 256;

    private final TreeFile file;
    private final TreePlan plan;
    private final Converter[] converters;
    /** Whether a column's strings need not even be looked at. */
    private final boolean[] skipsText;
    private final boolean keepsCarried;
    private final FlatScanner scanner = new FlatScanner();
    private final Members root;
    private final Map<String, Field> fields = new HashMap<>();
    /** Null until its key has been met. */
    private final @Nullable Field[] fieldOfColumn;
    private int keyCount;
    private boolean allColumnsNoted;
    private List<String> lastCarriedNames = List.of();

    // The record at hand.
    private final List<String> carriedNames = new ArrayList<>();
    private final List<Value> carriedValues = new ArrayList<>();
    private byte[] text = {};
    private int textEnd;
    private Vector[] vectors = {};
    private int row;
    private long line;
    /** Counts the records that have been begun, so that nothing has to be cleared between them. */
    private long record;
    private int columnsSet;
    private int items;

    FlatObjects(TreeFile file) {
        ReadContext context = file.context();
        this.file = file;
        this.plan = file.plan();
        this.converters = plan.converters().toArray(Converter[]::new);
        this.fieldOfColumn = new Field[converters.length];
        this.skipsText = new boolean[converters.length];
        for (int column = 0; column < converters.length; column++) {
            skipsText[column] = !context.isLive().test(column) && converters[column].takesAnyText();
        }
        this.root = new Members("");
        this.keepsCarried = context.carriesLive();
    }

    /** As {@link RecordBatches#fill}, from valid UTF-8. */
    @Nullable
    Carried fill(byte[] bytes, int start, int end, long startLine, Vector[] columns, int index) {
        scanner.reset(bytes, start, end);
        carriedNames.clear();
        carriedValues.clear();
        text = bytes;
        textEnd = end;
        vectors = columns;
        row = index;
        line = startLine;
        record++;
        columnsSet = 0;
        items = 0;
        try {
            if (!scanner.take('{') || !readMembers(root, 1) || !scanner.atEnd()) {
                return null;
            }
        } catch (BadFile leftToTheGeneralPath) {
            return null;
        }
        if (columnsSet < converters.length || !allColumnsNoted) {
            fillAbsent();
        }
        return carried();
    }

    /** From after an object's opening bracket to after its closing one. */
    private boolean readMembers(Members members, int depth) {
        Key previous = members.opening;
        while (true) {
            previous = readUsual(previous);
            Key key = previous.follower;
            if (key == null || !scanner.take(previous.toFollower)) {
                int start = scanner.position();
                if (scanner.take('}')) {
                    return true;
                }
                key = previous.equals(members.opening) || scanner.take(',') ? takeKey(members) : null;
                if (key == null) {
                    return false;
                }
                previous.follower = key;
                previous.toFollower = scanner.literalFrom(start);
            }
            if (key.lastRecord == record || !readValue(key, depth)) {
                return false;
            }
            key.lastRecord = record;
            previous = key;
        }
    }

    /** Reads on for as long as the keys are as last time and hold plain strings or numbers, and gives the last. */
    private Key readUsual(Key from) {
        byte[] bytes = text;
        int end = textEnd;
        int at = scanner.position();
        Key previous = from;
        for (Key key = previous.follower; key != null; key = key.follower) {
            Field field = key.field;
            int start = at + previous.toFollower.length();
            if (!field.isSimple || field.lastRecord == record || key.lastRecord == record || start >= end
                    || !previous.toFollower.isAt(bytes, at, end)) {
                break;
            }
            int valueEnd = bytes[start] == '"'
                    ? readText(field, bytes, start, end)
                    : readNumber(field, bytes, start, end);
            if (valueEnd == start) {
                break;
            }
            field.lastRecord = record;
            key.lastRecord = record;
            columnsSet += field.columns.length;
            at = valueEnd;
            previous = key;
        }
        scanner.moveTo(at);
        return previous;
    }

    /** Gives where the value ends, or {@code start} if it is not plain. */
    private int readText(Field field, byte[] bytes, int start, int end) {
        int close = JsonText.plainEnd(bytes, start + 1, end);
        if (close == end || bytes[close] != '"') {
            return start;
        }
        if (field.readsText) {
            converters[field.column].text(bytes, start + 1, close, vectors[field.column], row);
        }
        return close + 1;
    }

    private int readNumber(Field field, byte[] bytes, int start, int end) {
        int numberEnd = FlatScanner.numberEnd(bytes, start, end);
        if (numberEnd > start && field.column >= 0) {
            converters[field.column].number(bytes, start, numberEnd, vectors[field.column], row);
        }
        return numberEnd;
    }

    /** With its colon, and the space before its value. */
    private @Nullable Key takeKey(Members members) {
        StringValue name = scanner.takePlainString();
        if (name == null || !scanner.take(':') || scanner.atEnd()) {
            return null;
        }
        Key key = members.keys.get(name);
        if (key == null && keyCount < MAX_KEYS && members.prefix.length() + name.byteLength() <= LONGEST_NAME) {
            keyCount++;
            key = new Key(fields.computeIfAbsent(members.prefix + name, this::newField));
            members.keys.put(name, key);
        }
        return key;
    }

    private Field newField(String name) {
        Field field = new Field(name);
        for (int column : field.columns) {
            fieldOfColumn[column] = field;
        }
        return field;
    }

    private boolean readValue(Key key, int depth) {
        Field field = key.field;
        FlatScanner.Token token = scanner.takeValue();
        if (token == FlatScanner.Token.OBJECT) {
            return field.columns.length == 0 && depth < MAX_DEPTH && readMembers(key.members(), depth + 1);
        }
        if (token == null || field.lastRecord == record) {
            return false;
        }
        field.lastRecord = record;
        columnsSet += field.columns.length;
        if (token == FlatScanner.Token.ARRAY) {
            return readArray(field);
        }
        for (int column : field.columns) {
            convert(token, column);
        }
        if (field.columns.length == 0 && !(token == FlatScanner.Token.NULL && field.isContainer) && carries(field)) {
            carry(field, raw(token));
        }
        return true;
    }

    private void convert(FlatScanner.Token token, int column) {
        Converter converter = converters[column];
        if (token == FlatScanner.Token.NUMBER) {
            converter.number(scanner.tokenBytes(), scanner.tokenStart(), scanner.tokenEnd(), vectors[column], row);
        } else if (token != FlatScanner.Token.STRING) {
            vectors[column].set(row, converter.convert(raw(token)));
        } else if (!skipsText[column]) {
            converter.text(scanner.tokenBytes(), scanner.tokenStart(), scanner.tokenEnd(), vectors[column], row);
        }
    }

    private boolean readArray(Field field) {
        List<RawValue> scalars = new ArrayList<>();
        if (!scanner.take(']')) {
            do {
                FlatScanner.Token token = scanner.takeValue();
                if (token == null || !token.isScalar() || ++items > MAX_ITEMS) {
                    return false;
                }
                scalars.add(raw(token));
            } while (scanner.take(','));
            if (!scanner.take(']')) {
                return false;
            }
        }
        RawValue array = new RawValue.Items(scalars);
        for (int column : field.columns) {
            vectors[column].set(row, converters[column].convert(array));
        }
        if (field.columns.length == 0 && carries(field)) {
            carry(field, array);
        }
        return true;
    }

    private RawValue raw(FlatScanner.Token token) {
        return switch (token) {
            case STRING -> new RawValue.Plain(scanner.tokenText());
            case NUMBER -> new RawValue.Digits(scanner.tokenText());
            case TRUE -> new RawValue.Plain(BoolValue.TRUE);
            case FALSE -> new RawValue.Plain(BoolValue.FALSE);
            case NULL -> RawValue.Plain.NULL;
            case OBJECT, ARRAY -> throw new IllegalArgumentException("not a scalar");
        };
    }

    private boolean carries(Field field) {
        if (field.carried == null) {
            field.carried = file.carries(field.name, line) && keepsCarried;
            field.isSimple = !field.carried;
        }
        return field.carried;
    }

    private void carry(Field field, RawValue value) {
        carriedNames.add(field.name);
        carriedValues.add(plan.carried(value.untyped()));
    }

    private void fillAbsent() {
        file.noteRecord();
        allColumnsNoted |= columnsSet == converters.length;
        for (int column = 0; column < converters.length; column++) {
            Field field = fieldOfColumn[column];
            if (field != null && field.lastRecord == record) {
                file.noteHeld(column);
            } else {
                vectors[column].set(row, converters[column].absent());
            }
        }
    }

    private Carried carried() {
        if (carriedNames.isEmpty()) {
            return Carried.NONE;
        }
        if (!carriedNames.equals(lastCarriedNames)) {
            lastCarriedNames = file.share(carriedNames);
        }
        return new Carried(lastCarriedNames, carriedValues.toArray(new Value[0]));
    }

    /** A dotted name, which keys may spell in more than one way, and where its values go. */
    private final class Field {
        private final String name;
        private final int[] columns;
        private final boolean isContainer;
        /** The first of the columns, or -1. */
        private final int column;
        private final boolean readsText;
        /** Whether its values go to one column, or are known to go nowhere. */
        private boolean isSimple;
        private @Nullable Boolean carried;
        private long lastRecord;

        Field(String name) {
            this.name = name;
            this.columns = plan.columnsOf(name);
            this.isContainer = plan.isContainer(name);
            this.column = columns.length == 0 ? -1 : columns[0];
            this.readsText = column >= 0 && !skipsText[column];
            this.isSimple = columns.length == 1;
        }
    }

    /** The keys that have been met in the objects at one place. */
    private final class Members {
        private final String prefix;
        private final Map<StringValue, Key> keys = new HashMap<>();
        /** Stands before each object's first key. */
        private final Key opening;

        Members(String prefix) {
            this.prefix = prefix;
            this.opening = new Key(new Field(""));
        }
    }

    /** Records mostly have their keys in one order, so the text that led to the next value last time is tried first. */
    private final class Key {
        private final Field field;
        private @Nullable Key follower;
        private FlatScanner.Literal toFollower = FlatScanner.Literal.EMPTY;
        private @Nullable Members members;
        private long lastRecord;

        Key(Field field) {
            this.field = field;
        }

        Members members() {
            if (members == null) {
                members = new Members(field.name + ".");
            }
            return members;
        }
    }
}
