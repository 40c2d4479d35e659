package dev.clinker.cxl.check;

import dev.clinker.record.Schema;
import java.util.List;

/**
 * The inputs of a combine, numbered in the order given. Its CXL reads a <em>joined row</em>: the values of each input
 * one after another, hidden ones too, with the carried fields and origin of the driver's record.
 *
 * @param driver the number of the input that {@code $source}, {@code $doc} and {@code $record} are read from
 */
public record JoinInputs(List<Input> inputs, int driver) {
    /** @param schema with nullable types if its columns may be padded with nulls */
    public record Input(String qualifier, Schema schema) {}

    public JoinInputs {
        inputs = List.copyOf(inputs);
    }

    /** Where the values of an input start in a joined row. */
    public int offset(int input) {
        return inputs.subList(0, input).stream().mapToInt(each -> each.schema().size()).sum();
    }

    /** The input that a position of a joined row belongs to. */
    public int inputAt(int position) {
        int input = 0;
        for (int end = inputs.getFirst().schema().size(); end <= position; end += inputs.get(input).schema().size()) {
            input++;
        }
        return input;
    }

    /** The length of a joined row. */
    public int width() {
        return offset(inputs.size());
    }
}
