package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatReader;
import dev.clinker.format.Input;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.Resources;
import dev.clinker.format.convert.RawValue;
import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a file, or of several that are alike, as a job's readers give them. Once a pass has stopped
 * short of the end, no later one goes further, so that what is verified is what was typed.
 */
final class FileSample {
    static final int MOST_COLUMNS = 2_000;
    static final int MOST_RECORDS = 10_000;

    private static final long MOST_BYTES = 32 << 20;
    private static final int LONGEST_NAME = 1_000;
    private static final int BYTES_PER_NODE = 64;
    private static final int MOST_RECORDS_TO_FIND_THE_END = 200_000;

    private final PipelineCompiler compiler;
    private final List<ReadContext> files;
    private final Map<String, String> warnings = new LinkedHashMap<>();
    private final long mostBytes;
    private int limit = MOST_RECORDS;

    FileSample(PipelineCompiler compiler, List<Input> files, Resources lent) {
        Resources noting = lent.withWarnings((cause, message) -> warnings.computeIfAbsent(cause, key -> message.get()));
        this.compiler = compiler;
        // The other half is the reader's.
        this.mostBytes = Math.min(MOST_BYTES, lent.spill().memory().limit() / 2);
        this.files = files.stream()
                .map(file -> new ReadContext(file, new SourceFile(0, "sample", file.name(), 0), noting))
                .toList();
    }

    /** One record: a row, or else why it is bad. */
    record Entry(@Nullable Row row, @Nullable RecordFailure failure) {
        /** Its declared columns first. */
        List<Value> values() {
            return row != null
                    ? List.of(row.values())
                    : List.copyOf(Objects.requireNonNull(failure).asRead().entries().values());
        }

        long line() {
            return (row != null ? row.origin() : Objects.requireNonNull(failure).origin()).line();
        }

        private boolean isUnreadable() {
            return row == null && values().stream().allMatch(NullValue.class::isInstance);
        }

        private long size() {
            return sizeOf(values()) + (row == null ? 0 : sizeOf(List.of(row.carried().values())));
        }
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

    /** Of the first file. */
    ReadContext context() {
        return files.getFirst();
    }

    void stopAfter(int records) {
        limit = Math.min(limit, records);
    }

    /** The fields that the file's header or schema has besides the proposal's columns. */
    List<String> undeclaredFields(Proposal proposal) throws IOException {
        try (FormatReader reader = plan(proposal).open(context())) {
            requireFewColumns(reader.carriedFields().size());
            return reader.carriedFields();
        }
    }

    /** @throws BadFile if a file is bad */
    List<Entry> entries(Proposal proposal) throws IOException {
        ReadPlan plan = plan(proposal);
        Taken<Entry> taken = new Taken<>(Entry::size);
        for (int file = 0; file < files.size() && taken.wantsMore(); file++) {
            try (FormatReader reader = plan.open(files.get(file))) {
                if (taken.takeAll(() -> next(reader))) {
                    reader.finish();
                }
            }
        }
        return taken.all;
    }

    /** The good records among the {@link #entries}. */
    List<Row> rows(Proposal proposal) throws IOException {
        return entries(proposal).stream().flatMap(entry -> Stream.ofNullable(entry.row())).toList();
    }

    /** The bad ones. */
    List<RecordFailure> failures(Proposal proposal) throws IOException {
        return entries(proposal).stream().flatMap(entry -> Stream.ofNullable(entry.failure())).toList();
    }

    /** Up to {@code count} of the first file's last records; none if its end is too far or cannot be reached. */
    List<Entry> lastEntries(Proposal proposal, int count) throws IOException {
        Deque<Entry> last = new ArrayDeque<>();
        if (context().input().size() > mostBytes) {
            return List.of();
        }
        try (FormatReader reader = plan(proposal).open(context())) {
            long bytes = 0;
            for (int read = 0; read < MOST_RECORDS_TO_FIND_THE_END && bytes < 4 * mostBytes; read++) {
                context().resources().checkpoint().run();
                Entry entry = next(reader);
                if (entry == null) {
                    return List.copyOf(last);
                }
                bytes += entry.size();
                last.add(entry);
                if (last.size() > count) {
                    last.removeFirst();
                }
            }
        } catch (BadFile | LimitExceeded beyondTheSample) {
            // If it lies within the sample, the next pass reports it.
        }
        return List.of();
    }

    /** Takes over {@code source}. A bad record is left for {@link #verify} to report. */
    List<Node.Group> trees(TreeSource source) throws IOException {
        try (source) {
            Taken<Tree> taken = new Taken<>(tree -> sizeOf(tree.root()));
            taken.takeAll(source::next);
            return taken.all.stream().map(Tree::root).toList();
        }
    }

    /**
     * Reads with the finished proposal, and notes in it how far it read, what the reader warned of, and whether there
     * are bad records.
     *
     * @throws BadFile if no value at all can be read
     */
    void verify(Proposal proposal) throws IOException {
        warnings.clear();
        List<Entry> entries = entries(proposal);
        int count = entries.size();
        if (count == limit) {
            proposal.findings.add("Drafted from the first " + count + " records only. Check that the types suit the "
                    + "others:");
            proposal.findings.add("a later `007` in an int column would be written as 7.");
        } else {
            proposal.findings.add("Drafted from the whole sample, " + count + (count == 1 ? " record." : " records."));
        }
        warnings.values().forEach(warning -> proposal.findings.add("CHECK: " + warning));
        List<RecordFailure> bad = entries.stream().flatMap(entry -> Stream.ofNullable(entry.failure())).toList();
        if (count > 0 && entries.stream().allMatch(Entry::isUnreadable)) {
            Origin origin = bad.getFirst().origin();
            throw new BadFile("record " + origin.row() + " cannot be read: " + bad.getFirst().message(), origin.line());
        }
        proposal.rejectsRecords = !bad.isEmpty();
        if (proposal.rejectsRecords) {
            proposal.findings.add("CHECK: " + (bad.size() == 1 ? "1 record is" : bad.size() + " records are")
                    + " rejected, starting with " + bad.getFirst().message());
        }
    }

    private ReadPlan plan(Proposal proposal) {
        return switch (compiler.compile(ProposalText.forTrial(proposal), List.of())) {
            case Compilation.Compiled compiled -> compiled.plan().sources().getFirst().readPlan();
            case Compilation.Refused refused -> throw new BadFile("no pipeline can be drafted for this file: "
                    + refused.diagnostics().getFirst().message());
        };
    }

    private @Nullable Entry next(FormatReader reader) throws IOException {
        try {
            Row row = reader.next();
            return row == null ? null : new Entry(row, null);
        } catch (RecordFailure failure) {
            return new Entry(null, failure);
        }
    }

    private static long sizeOf(List<Value> values) {
        return values.stream().mapToLong(value -> Long.BYTES + Values.retainedSize(value)).sum();
    }

    private static long sizeOf(Node node) {
        return BYTES_PER_NODE + switch (node) {
            case Node.Leaf(RawValue raw) -> Values.retainedSize(raw.untyped());
            case Node.Items(List<Node> items) -> items.stream().mapToLong(FileSample::sizeOf).sum();
            case Node.Group(List<Node.Member> members, Node own, Node innerText, Node directText) ->
                (own == null ? 0 : sizeOf(own))
                        + members.stream().mapToLong(member -> member.key().length() + sizeOf(member.node())).sum();
        };
    }

    /** What one pass has read, within the sample's bounds. */
    private final class Taken<T> {
        private final ToLongFunction<T> size;
        private final List<T> all = new ArrayList<>();
        private long bytes;

        Taken(ToLongFunction<T> size) {
            this.size = size;
        }

        boolean wantsMore() {
            return all.size() < limit;
        }

        /** Says whether it reached the cursor's end. */
        boolean takeAll(Cursor<T> cursor) throws IOException {
            while (wantsMore()) {
                context().resources().checkpoint().run();
                T next = cursor.next();
                if (next == null) {
                    return true;
                }
                all.add(next);
                bytes += size.applyAsLong(next);
                if (bytes > mostBytes) {
                    limit = all.size();
                }
            }
            return false;
        }
    }

    private interface Cursor<T> {
        @Nullable
        T next() throws IOException;
    }
}
