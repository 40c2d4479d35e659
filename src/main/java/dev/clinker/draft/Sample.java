package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatReader;
import dev.clinker.format.Input;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.format.convert.Raw;
import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a file, as a job's readers give them. Once a pass has stopped short of the file's end, no later
 * one goes further, so that what is verified is what was typed.
 */
final class Sample {
    static final int MOST_COLUMNS = 2_000;
    static final int MOST_RECORDS = 10_000;

    private static final long MOST_BYTES = 32 << 20;
    private static final int LONGEST_NAME = 1_000;
    private static final int BYTES_PER_NODE = 64;

    private final PipelineCompiler compiler;
    private final ReadContext context;
    private final Map<String, String> warnings = new LinkedHashMap<>();
    private final long mostBytes;
    private int limit = MOST_RECORDS;

    Sample(PipelineCompiler compiler, Input file, Resources lent) {
        Warnings noted = (cause, message) -> warnings.computeIfAbsent(cause, key -> message.get());
        this.compiler = compiler;
        // The other half is the reader's.
        this.mostBytes = Math.min(MOST_BYTES, lent.spill().memory().limit() / 2);
        this.context = new ReadContext(file, new SourceFile(0, "sample", file.name(), 0),
                new Resources(lent.recordSize(), lent.expandedSize(), lent.spill(), noted, lent.checkpoint()));
    }

    static void requireFewColumns(int count) {
        if (count > MOST_COLUMNS) {
            throw new BadFile("the records have more than " + MOST_COLUMNS + " different fields, which is too many to "
                    + "draft; declare the columns that you need, and the others are carried along");
        }
    }

    /** Call it before making longer names from this one. */
    static void requireShortName(String name) {
        if (name.length() > LONGEST_NAME) {
            throw new BadFile("the field " + ValueText.quote(name) + " has a name of more than " + LONGEST_NAME
                    + " characters, which is too long to draft");
        }
    }

    ReadContext context() {
        return context;
    }

    void stopAfter(int records) {
        limit = Math.min(limit, records);
    }

    /** The fields that the file's header or schema has besides the proposal's columns. */
    List<String> undeclaredFields(Proposal proposal) throws IOException {
        try (FormatReader reader = open(proposal)) {
            requireFewColumns(reader.carriedFields().size());
            return reader.carriedFields();
        }
    }

    /** @throws BadFile if the file or one of these records is bad */
    List<Row> rows(Proposal proposal) throws IOException {
        try (FormatReader reader = open(proposal)) {
            List<Row> rows = take(reader::next, row -> sizeOf(row.values()) + sizeOf(row.carried().values()));
            if (rows.size() < limit) {
                reader.finish();
            }
            return rows;
        } catch (RecordFailure failure) {
            Origin origin = failure.origin();
            throw new BadFile("record " + origin.row() + " cannot be read: " + failure.message(), origin.line());
        }
    }

    /** Takes over {@code source}. A bad record is left for {@link #verify} to report. */
    List<Node.Group> trees(TreeSource source) throws IOException {
        try (source) {
            return take(source::next, (Tree tree) -> sizeOf(tree.root())).stream().map(Tree::root).toList();
        }
    }

    /** Reads with the finished proposal, and says how far it read and what the reader warned of. */
    List<String> verify(Proposal proposal) throws IOException {
        warnings.clear();
        int count = rows(proposal).size();
        List<String> findings = new ArrayList<>();
        if (count == limit) {
            findings.add("Drafted from the first " + count + " records only. Check that the types suit the others:");
            findings.add("a later `007` in an int column would be written as 7.");
        } else {
            findings.add("Drafted from the whole sample, " + count + (count == 1 ? " record." : " records."));
        }
        warnings.values().forEach(warning -> findings.add("CHECK: " + warning));
        return findings;
    }

    private FormatReader open(Proposal proposal) throws IOException {
        String yaml = ProposalText.of(proposal, context.input().name(), List.of());
        return switch (compiler.compile(yaml, List.of())) {
            case Compilation.Compiled compiled -> compiled.plan().sources().getFirst().readPlan().open(context);
            case Compilation.Refused refused -> throw new BadFile("no pipeline can be drafted for this file: "
                    + refused.diagnostics().getFirst().message());
        };
    }

    private <T> List<T> take(Cursor<T> cursor, ToLongFunction<T> size) throws IOException {
        List<T> taken = new ArrayList<>();
        long bytes = 0;
        while (taken.size() < limit) {
            context.resources().checkpoint().run();
            T next = cursor.next();
            if (next == null) {
                break;
            }
            taken.add(next);
            bytes += size.applyAsLong(next);
            if (bytes > mostBytes) {
                limit = taken.size();
            }
        }
        return taken;
    }

    private static long sizeOf(Value[] values) {
        return Stream.of(values).mapToLong(value -> Long.BYTES + Values.retainedSize(value)).sum();
    }

    private static long sizeOf(Node node) {
        return BYTES_PER_NODE + switch (node) {
            case Node.Leaf(Raw raw) -> Values.retainedSize(raw.untyped());
            case Node.Items(List<Node> items) -> items.stream().mapToLong(Sample::sizeOf).sum();
            case Node.Group(List<Node.Member> members, Node own, Node innerText) -> (own == null ? 0 : sizeOf(own))
                    + members.stream().mapToLong(member -> member.key().length() + sizeOf(member.node())).sum();
        };
    }

    private interface Cursor<T> {
        @Nullable
        T next() throws IOException;
    }
}
