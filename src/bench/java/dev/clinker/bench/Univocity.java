package dev.clinker.bench;

import com.univocity.parsers.fixed.FieldAlignment;
import com.univocity.parsers.fixed.FixedWidthFields;
import com.univocity.parsers.fixed.FixedWidthParser;
import com.univocity.parsers.fixed.FixedWidthParserSettings;
import com.univocity.parsers.fixed.FixedWidthWriter;
import com.univocity.parsers.fixed.FixedWidthWriterSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Fixed-width text, with univocity-parsers. The layout has every column but the note. */
final class Univocity extends Library {
    private static final int[] WIDTHS = {10, 9, 10, 9, 4, 10, 3, 10, 8, 24, 48};
    private static final int[] NUMBERS = {0, 1, 4, 5, 6};

    @Override
    String name() {
        return "univocity";
    }

    @Override
    void read(Path file, Consumer<String[]> orders) throws IOException {
        new FixedWidthParser(new FixedWidthParserSettings(layout())).iterate(Files.newBufferedReader(file))
                .forEach(orders);
    }

    @Override
    void write(List<String[]> orders, Path file) throws IOException {
        FixedWidthWriter writer = new FixedWidthWriter(Files.newBufferedWriter(file),
                new FixedWidthWriterSettings(layout()));
        for (String[] order : orders) {
            writer.writeRow(Arrays.copyOf(order, WIDTHS.length));
        }
        writer.close();
    }

    private static FixedWidthFields layout() {
        FixedWidthFields layout = new FixedWidthFields(WIDTHS);
        layout.setAlignment(FieldAlignment.RIGHT, NUMBERS);
        return layout;
    }
}
