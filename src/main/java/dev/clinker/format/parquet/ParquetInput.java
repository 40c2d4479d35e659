package dev.clinker.format.parquet;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.TreeDialect;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.nested.TreeReader;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.FieldType;
import dev.clinker.record.Schema;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** The options of a Parquet source, of which there are none. */
public record ParquetInput() {
    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.OPTIONAL, Feature.TRIM,
            Feature.MULTIPLE, Feature.SPLIT_VALUES, Feature.SPLIT_TO_ROWS);

    public static final Shape<ParquetInput> SHAPE = new Keys("Parquet source options")
            .readAs(fields -> new ParquetInput());

    public ReadPlan plan(SourceDeclaration source, Diagnostics diagnostics) {
        SourceColumns columns = SourceColumns.compile(source, Spellings.STANDARD, diagnostics);
        return new ParquetReadPlan(new TreePlan(columns, source.splitToRows(), TreeDialect.OBJECTS));
    }

    /** The file's schema names all its fields, unless splitting to rows lifts more out of its lists. */
    private record ParquetReadPlan(TreePlan tree) implements ReadPlan {
        @Override
        public Schema schema() {
            return tree.columns().schema();
        }

        @Override
        public Carrying carrying() {
            return tree.columns().undeclared().carrying(tree.splits().isEmpty() ? Carrying.FROM_HEADER : Carrying.LATE);
        }

        @Override
        public Function<String, @Nullable FieldType> fieldTypes(ReadContext context) throws IOException {
            try (ParquetFile file = ParquetFile.open(context)) {
                Map<String, @Nullable FieldType> types = new FieldSelection(tree, file).types();
                return name -> types.getOrDefault(name, FieldType.NONE);
            }
        }

        @Override
        public boolean maySplit() {
            return tree.splits().isEmpty();
        }

        @Override
        public FormatReader open(ReadContext context) throws IOException {
            ParquetFile file = ParquetFile.open(context);
            try {
                SequencedMap<String, Element> fields = new FieldSelection(tree, file).fields();
                return tree.splits().isEmpty()
                        ? new ParquetReader(file, fields, tree, context)
                        : new TreeReader(new TreeFile(tree, context), new Trees(file, fields, tree));
            } catch (RuntimeException failure) {
                IOUtils.closeQuietly(file);
                throw failure;
            }
        }

        /** Whole records, for a source that splits them to rows. */
        private static final class Trees implements TreeSource {
            private final ParquetFile file;
            private final List<String> names;
            private final RecordAssembler records;
            private final Iterator<RowGroup> groups;
            private long leftInGroup;

            /** Takes over {@code file}. */
            Trees(ParquetFile file, SequencedMap<String, Element> fields, TreePlan plan) {
                this.file = file;
                this.names = List.copyOf(fields.keySet());
                this.records = new RecordAssembler(file, fields, plan);
                this.groups = file.rowGroups().iterator();
            }

            @Override
            public @Nullable Tree next() throws IOException {
                try {
                    return hasRecord() ? assemble() : null;
                } catch (RuntimeException failure) {
                    throw ParquetFile.asDamage(failure);
                }
            }

            private boolean hasRecord() throws IOException {
                if (leftInGroup == 0) {
                    if (!groups.hasNext()) {
                        records.end();
                        return false;
                    }
                    RowGroup group = groups.next();
                    records.start(group, List.of());
                    leftInGroup = group.getNum_rows();
                }
                return true;
            }

            private Tree assemble() throws IOException {
                leftInGroup--;
                Node[] fields = records.next();
                List<Node.Member> members = new ArrayList<>(fields.length);
                for (int i = 0; i < fields.length; i++) {
                    members.add(new Node.Member(names.get(i), fields[i]));
                }
                FieldValues.Fault fault = records.fault();
                return new Tree(new Node.Group(members), 0, fault == null ? null : fault.failure());
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        }
    }
}
