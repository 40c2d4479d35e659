package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.syntax.MapKeyEscapes;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Closures that build arrays and maps, or reach into them. */
final class Containers {
    private Containers() {}

    /** @param written the key, if it is a constant that is known to be allowed */
    private record Entry(@Nullable String written, Evaluator key, Evaluator value, Span keySpan) {}

    static Evaluator array(Term.ArrayOf array, TermCompiler terms) {
        Evaluator[] items = terms.generate(array.items());
        Span span = array.span();
        return frame -> admit(frame, Arrays.asList(frame.evaluateAll(items)), span);
    }

    static Evaluator comprehension(Term.Comprehension comprehension, TermCompiler terms) {
        Evaluator source = terms.generate(comprehension.source());
        Evaluator guard = terms.generate(comprehension.guard());
        Evaluator item = terms.generate(comprehension.item());
        Term.Loop loop = comprehension.loop();
        Span span = comprehension.span();
        return frame -> {
            if (!(frame.evaluate(source) instanceof ArrayValue array)) {
                throw new RecordFailure("what follows `in` must be an array, but found null; add `?? []`").at(span);
            }
            List<Value> items = new ArrayList<>();
            for (Value element : array.items()) {
                frame.work.charge(loop.weight());
                frame.slots[loop.slot()] = element;
                if (frame.holds(guard)) {
                    items.add(frame.evaluate(item));
                }
            }
            return admit(frame, items, span);
        };
    }

    static Evaluator map(Term.MapOf map, TermCompiler terms) {
        Entry[] entries = new Entry[map.entries().size()];
        for (int i = 0; i < entries.length; i++) {
            Term.Entry entry = map.entries().get(i);
            String text = writtenKey(entry.key());
            entries[i] = new Entry(text != null && MapKeyEscapes.isAllowed(text) ? text : null,
                    terms.generate(entry.key()),
                    terms.generate(entry.value()), entry.keySpan());
        }
        Span span = map.span();
        return frame -> {
            SequencedMap<String, Value> built = LinkedHashMap.newLinkedHashMap(entries.length);
            boolean anyEscaped = false;
            for (Entry entry : entries) {
                String key = entry.written() != null ? entry.written() : computeKey(frame, entry);
                anyEscaped |= key.startsWith("\\");
                if (built.containsKey(key) || (anyEscaped && MapKeyEscapes.hasOtherSpelling(built.keySet(), key))) {
                    throw new RecordFailure("the key " + ValueText.quote(key) + " stands twice in this map")
                            .at(entry.keySpan()).withValue(StringValue.of(key));
                }
                built.put(key, frame.evaluate(entry.value()));
            }
            try {
                return frame.work.map(built);
            } catch (RecordFailure failure) {
                throw failure.at(span);
            }
        };
    }

    static Evaluator index(Term.Index index, TermCompiler terms) {
        Evaluator target = terms.generate(index.target());
        Evaluator position = terms.generate(index.index());
        String written = writtenKey(index.index());
        Span span = index.span();
        return frame -> {
            Value container = frame.evaluate(target);
            Value key = frame.evaluate(position);
            if (container instanceof MapValue map && key instanceof StringValue) {
                frame.work.chargeFor(key);
                return map.get(written != null ? written : key.toString());
            }
            if (container instanceof ArrayValue array && key instanceof IntValue(long place)) {
                return place >= 0 && place < array.items().size() ? array.items().get((int) place) : Value.NULL;
            }
            if (container instanceof NullValue || key instanceof NullValue) {
                return Value.NULL;
            }
            throw new RecordFailure("cannot index " + Values.describe(container) + " with " + Values.describe(key))
                    .at(span).withValue(container);
        };
    }

    private static @Nullable String writtenKey(Term key) {
        return key instanceof Term.Constant constant && constant.value() instanceof StringValue text
                ? text.toString()
                : null;
    }

    private static String computeKey(EvaluationFrame frame, Entry entry) {
        Value key = frame.evaluate(entry.key());
        if (!(key instanceof StringValue)) {
            throw new RecordFailure("a map's key must be a string, but found null").at(entry.keySpan());
        }
        frame.work.chargeFor(key);
        String text = key.toString();
        if (!MapKeyEscapes.isAllowed(text)) {
            throw new RecordFailure("the key " + ValueText.quote(text) + " is not allowed: " + MapKeyEscapes.RULE)
                    .at(entry.keySpan()).withValue(key);
        }
        return text;
    }

    private static Value admit(EvaluationFrame frame, List<Value> items, Span span) {
        try {
            return frame.work.array(items);
        } catch (RecordFailure failure) {
            throw failure.at(span);
        }
    }
}
