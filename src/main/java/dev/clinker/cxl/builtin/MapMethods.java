package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;

/** Methods of maps. */
final class MapMethods {
    private static final Parameter PATH = Parameter.compiled("path", KeyPath::parse).with(Trait.FAILS_LATE);

    static final Family FAMILY = Family.of("Maps",
            "No method changes a map: each gives a new one. A `path` goes down through keys and indexes, as in"
                    + " `'lines[0].price'`, and so cannot name a key that holds `.`, `[` or `]`. One that is malformed"
                    + " fails the record.",
            Builtin.method(Kinds.MAP, "keys")
                    .returns(Type.ARRAY)
                    .doc("The keys, in the order that they were added.")
                    .example("{b: 1, a: 2}.keys()", "['b', 'a']")
                    .implementedBy(MapMethods::keys),
            Builtin.method(Kinds.MAP, "values")
                    .returns(Type.ARRAY)
                    .doc("The values, in the same order.")
                    .example("{b: 1, a: 2}.values()", "[1, 2]")
                    .implementedBy(
                            (WorkMeter work, MapValue map) -> work.array(new ArrayList<>(map.entries().values()))),
            Builtin.method(Kinds.MAP, "merge")
                    .parameter(Parameter.of("other", Kinds.MAP))
                    .returns(Type.MAP)
                    .doc("With every entry of `other` too. Under a shared key, its value replaces the whole old one.")
                    .example("{a: 1, b: 2}.merge({c: 3, a: 9})", "{a: 9, b: 2, c: 3}")
                    .implementedBy(MapMethods::merge),
            Builtin.method(Kinds.MAP, "remove_field")
                    .parameter(Parameter.string("key"))
                    .returns(Type.MAP)
                    .doc("Without that very key, which is not read as a path.")
                    .example("{a: 1, b: 2}.remove_field('a')", "{b: 2}")
                    .implementedBy(MapMethods::removeField),
            Builtin.method(Kinds.MAP, "set")
                    .parameter(PATH)
                    .parameter(Parameter.of("value", Kinds.ANY).with(Trait.TAKES_NULL))
                    .returns(Type.MAP)
                    .doc("With `value`, which may be null, at `path`. Absent keys are added, with maps under them. The"
                            + " record fails at an index with no element, or at a value that cannot be entered.")
                    .example("{id: 1}.set('ship.city', 'Oslo')", "{id: 1, ship: {city: 'Oslo'}}")
                    .implementedBy(
                            (WorkMeter work, MapValue map, KeyPath path, Value value) -> path.set(work, map, value)),
            Builtin.method(Kinds.MAP, "unset")
                    .parameter(PATH)
                    .returns(Type.MAP)
                    .doc("Without the key or element at `path`, if there is one.")
                    .example("{tags: ['a', 'b']}.unset('tags[0]')", "{tags: ['b']}")
                    .implementedBy((WorkMeter work, MapValue map, KeyPath path) -> path.unset(work, map)));

    private MapMethods() {}

    private static Value keys(WorkMeter work, MapValue map) {
        work.checkItems(map.entries().size());
        List<Value> keys = new ArrayList<>(map.entries().size());
        for (String key : map.entries().keySet()) {
            keys.add(work.string(key));
        }
        return work.array(keys);
    }

    private static Value merge(WorkMeter work, MapValue map, MapValue other) {
        SequencedMap<String, Value> merged = work.copyOf(map);
        work.checkItems(other.entries().size());
        merged.putAll(other.entries());
        return work.map(merged);
    }

    private static Value removeField(WorkMeter work, MapValue map, StringValue key) {
        String name = Utf8Strings.decode(work, key);
        if (!map.entries().containsKey(name)) {
            return map;
        }
        SequencedMap<String, Value> rest = work.copyOf(map);
        rest.remove(name);
        return work.map(rest);
    }
}
