package dev.clinker.format.nested;

import dev.clinker.format.FormatReader;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.record.Document;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The reader of a format that gives its records as trees. Each record that splitting makes has its own number. */
public final class TreeReader implements FormatReader {
    private final TreeFile file;
    private final TreeSource trees;
    private @Nullable Splits splits;
    private @Nullable Document document;
    private long line;
    private long rows;

    /** Takes over {@code trees}. */
    public TreeReader(TreeFile file, TreeSource trees) {
        this.file = file;
        this.trees = trees;
    }

    @Override
    public @Nullable Row next() throws IOException {
        FlatRecord record = splits == null ? null : splits.next();
        while (record == null) {
            Tree tree = trees.next();
            if (tree == null) {
                return null;
            }
            line = tree.line();
            document = tree.document();
            Row plain = file.plainRow(tree, origin(rows + 1));
            if (plain != null) {
                rows++;
                splits = null;
                return plain;
            }
            splits = new Splits(file, file.flatten(tree), line);
            record = splits.next();
        }
        return file.row(record, origin(++rows));
    }

    @Override
    public void finish() {
        file.checkAbsentColumns();
    }

    @Override
    public void close() throws IOException {
        trees.close();
    }

    private Origin origin(long row) {
        Origin origin = file.origin(row, line);
        return document == null ? origin : new Origin(origin.file(), row, line, document);
    }
}
