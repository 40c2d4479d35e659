package dev.clinker.format.csv;

import dev.clinker.format.convert.Converter;
import dev.clinker.format.records.TaggedLines;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.text.TextChunk;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;

/** The rows of one chunk of a file with several types of record. Cells that a row lacks are empty. */
final class CsvTaggedLines implements TaggedLines {
    private final CsvWalk walk;
    private final CsvScanner cells;
    private final int tagCell;
    private final int[] widths;
    private int width;

    CsvTaggedLines(TextChunk chunk, Dialect dialect, int tagCell, int[] widths) {
        this.walk = new CsvWalk(chunk, new CsvBounds(dialect));
        this.cells = walk.cells();
        this.tagCell = tagCell;
        this.widths = widths;
    }

    @Override
    public boolean advance() {
        return walk.advance();
    }

    @Override
    public long line() {
        return walk.line();
    }

    @Override
    public StringValue tag() {
        return asRead(tagCell);
    }

    @Override
    public void select(int type) {
        width = widths[type];
    }

    @Override
    public void check() {
        RecordFailure stray = walk.cells().strayText();
        if (stray != null) {
            throw stray;
        }
        for (int cell = width; cell < cells.width(); cell++) {
            if (cell >= cells.count() || !Spaces.trim(cells.asRead(cell)).isEmpty()) {
                throw new RecordFailure(Category.MALFORMED_RECORD, "cell " + (cell + 1) + " holds "
                        + ValueText.quote(asRead(cell)) + ", but its record type has only " + CsvRows.cells(width))
                        .withValue(asRead(cell));
            }
        }
    }

    @Override
    public Value convert(int cell, Converter converter) {
        return cell < cells.count() ? cells.convert(cell, converter) : converter.value(StringValue.EMPTY);
    }

    @Override
    public StringValue asRead(int cell) {
        return cell < cells.count() ? cells.asRead(cell) : StringValue.EMPTY;
    }
}
