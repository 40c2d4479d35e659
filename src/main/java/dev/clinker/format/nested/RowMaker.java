package dev.clinker.format.nested;

import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.convert.RawValue;
import dev.clinker.format.nested.TreeFile.CarriedNameCache;
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** Converts flat records to the source's columns and carried fields. Any thread may call it. */
final class RowMaker {
    private final TreePlan plan;
    private final CarriedNameCache carriedNames;

    RowMaker(TreePlan plan, CarriedNameCache carriedNames) {
        this.plan = plan;
        this.carriedNames = carriedNames;
    }

    /** @throws RecordFailure for a bad record, complete with its place */
    Row row(FlatRecord record, Origin origin) {
        try {
            RecordFailure fault = record.fault();
            if (fault != null) {
                throw fault;
            }
            List<Converter> converters = plan.converters();
            Value[] values = new Value[converters.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = convert(converters.get(i), record);
            }
            return new Row(values, carried(record), origin);
        } catch (RecordFailure failure) {
            throw Failures.inRecord(failure, origin, asRead(record))
                    .converting(plan.converters().size(), column -> convert(plan.converters().get(column), record));
        }
    }

    private Value convert(Converter converter, FlatRecord record) {
        String field = converter.column().field();
        List<Node> found = record.get(field);
        if (found.isEmpty()) {
            return record.keptEmpty() ? absentOrNull(converter) : converter.absent();
        }
        if (found.size() > 1 && !converter.column().multiple()) {
            throw plan.dialect().repeated(field, found.size()).at(converter.column().span());
        }
        return converter.convert(together(found));
    }

    /** A {@code default} and {@code required} still apply. */
    private static Value absentOrNull(Converter converter) {
        try {
            return converter.absent();
        } catch (RecordFailure failure) {
            if (failure.category() == Category.MISSING_REQUIRED_FIELD) {
                throw failure;
            }
            return Value.NULL;
        }
    }

    private Carried carried(FlatRecord record) {
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (Map.Entry<String, List<Node>> field : record.fields().entrySet()) {
            if (plan.declares(field.getKey())) {
                continue;
            }
            if (field.getValue().size() > 1) {
                throw plan.dialect().repeated(field.getKey(), field.getValue().size());
            }
            names.add(field.getKey());
            values.add(plan.carried(field.getValue().getFirst().raw().untyped()));
        }
        return names.isEmpty() ? Carried.NONE : new Carried(carriedNames.share(names), values.toArray(Value[]::new));
    }

    private MapValue asRead(FlatRecord record) {
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        for (Converter converter : plan.converters()) {
            fields.put(converter.column().name(), together(record.get(converter.column().field())).untyped());
        }
        record.fields().forEach((name, found) -> {
            if (!plan.declares(name)) {
                fields.putIfAbsent(name, together(found).untyped());
            }
        });
        return new MapValue(fields);
    }

    /** What stands under one name, as one value. */
    static RawValue together(List<Node> found) {
        if (found.size() <= 1) {
            return (found.isEmpty() ? Node.NULL : found.getFirst()).raw();
        }
        List<Node> all = new ArrayList<>();
        for (Node node : found) {
            all.addAll(node instanceof Node.Items(List<Node> items) ? items : List.of(node));
        }
        return new Node.Items(all).raw();
    }
}
