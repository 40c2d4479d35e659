package dev.clinker.plan.graph;

import dev.clinker.record.Schema;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an output makes of an incoming row.
 *
 * @param schema the written columns, under their written names
 * @param fields where each of those columns takes its value
 */
public record WrittenFields(Schema schema, List<IncomingField> fields, CarriedFields carried) {

    public WrittenFields {
        fields = List.copyOf(fields);
    }

    /** The same, with further names that deserve a warning if no record carries them. */
    public WrittenFields expecting(List<CarriedFields.Expected> further) {
        return new WrittenFields(schema, fields,
                new CarriedFields(carried.unnamed(), carried.exclusions(), carried.withheld(), carried.taken(),
                        Stream.concat(carried.expected().stream(), further.stream()).toList()));
    }
}
