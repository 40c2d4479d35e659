package dev.clinker.engine.cluster;

import dev.clinker.engine.cluster.Cluster.Partition;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.Network;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.output.OutputOperator;
import dev.clinker.engine.reject.RejectHandler;
import dev.clinker.engine.source.Uploads;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.PortableBlock;
import dev.clinker.spill.PortableRows;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Has the cluster run a stage, and brings what its tasks report into the job on the server. */
final class StageRunner {
    private static final Comparator<TaskReport.Failure> EARLIEST = Comparator
            .comparingInt(TaskReport.Failure::phase)
            .thenComparingLong(TaskReport.Failure::place);

    private final JobScope job;
    private final SpillSpace space;
    private final Network server;
    private final Uploads uploads;
    private final RejectHandler rejects;
    private final Cluster cluster;
    private final Layout layout;
    private final Streams streams;
    private final long seed = new SecureRandom().nextLong();
    private final AtomicLong tasks = new AtomicLong();
    private final AtomicLong shuffledBytes = new AtomicLong();
    private final AtomicLong waitedNanos = new AtomicLong();
    private final long start = System.nanoTime();
    private int stages;

    /** What the caller wants to hear of a stage, beyond what every stage does. */
    interface Observer {
        Observer NONE = (task, report) -> {};

        /** In the order of the tasks, even for one that has failed. */
        void reported(int task, TaskReport report) throws IOException;

        /** Once for each task, in any order. */
        default void finished(int task) {}
    }

    StageRunner(Coordinator.Server own, Cluster cluster, Layout layout, Streams streams) {
        this.job = own.job();
        this.space = own.space();
        this.server = own.network();
        this.uploads = own.uploads();
        this.rejects = own.rejects();
        this.cluster = cluster;
        this.layout = layout;
        this.streams = streams;
    }

    Fragment newFragment(int taskCount) {
        return new Fragment(stages++, taskCount, job.plan(), layout, streams);
    }

    /** For tasks that have their rows in the order of the stream, so that the first to fail has the job's failure. */
    void run(Fragment fragment, Observer observer) throws IOException {
        run(fragment, observer, report -> {
            if (report.rejects() != null) {
                readPart(report.rejects(), records -> addRejects(new Payloads(records)));
            }
            if (report.failure() != null) {
                throw JobFailure.of(report.failure().error());
            }
        });
    }

    /** For tasks whose rows were shuffled by key. Their rejects are merged, and the earliest failure is the job's. */
    void runByKey(Fragment fragment) throws IOException {
        List<TaskReport.Failure> failures = new ArrayList<>();
        SortWriter byPlace = new SortWriter(space);
        run(fragment, Observer.NONE, report -> {
            if (report.rejects() != null) {
                readPart(report.rejects(), records -> Blocks.sort(records, byPlace));
            }
            if (report.failure() != null) {
                failures.add(report.failure());
            }
        });
        addRejects(byPlace.sorted());
        if (!failures.isEmpty()) {
            throw JobFailure.of(Collections.min(failures, EARLIEST).error());
        }
    }

    /** Any thread may ask. */
    JobReport.ClusterUse use() {
        return new JobReport.ClusterUse(tasks.get(), shuffledBytes.get(),
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start - waitedNanos.get()), layout.fallbacks());
    }

    private void run(Fragment fragment, Observer observer, IOConsumer<TaskReport> outcome) throws IOException {
        Cluster.Stage stage = fragment.toStage(uploads.opened(), ValueEncoder.toBytes(job.pipelineValues()), seed);
        cluster.run(stage, new Cluster.Listener() {
            private final BitSet finished = new BitSet();
            private long waitingSince = System.nanoTime();
            private int reported;

            @Override
            public void waiting() {
                long now = System.nanoTime();
                waitedNanos.addAndGet(now - waitingSince);
                waitingSince = now;
                job.control().checkpoint();
            }

            @Override
            public void finished(int task) {
                if (!finished.get(task)) {
                    finished.set(task);
                    tasks.incrementAndGet();
                    observer.finished(task);
                }
            }

            @Override
            public void reported(byte[] block) throws IOException {
                waiting();
                int task = reported++;
                finished(task);
                TaskReport report = Blocks.fromJson(block, PortableBlock.LABEL_BYTES, TaskReport.class);
                absorb(report);
                observer.reported(task, report);
                for (TaskReport.Sent sent : report.sent()) {
                    take(sent, fragment.sinkOf(sent.inlet()), stage.number(), task);
                }
                outcome.accept(report);
                waitingSince = System.nanoTime();
            }
        });
    }

    private void absorb(TaskReport report) throws IOException {
        shuffledBytes.addAndGet(report.shuffledBytes());
        report.counts().forEach(counts -> job.node(counts.name()).tally().add(counts));
        job.warnings().absorb(report.warnings());
        if (report.variables() != null) {
            job.setPipelineValues(Blocks.valueOf(report.variables()));
        }
        for (Map.Entry<String, byte[]> summary : report.summaries().entrySet()) {
            server.at(summary.getKey(), (operator, feeder) -> operator.absorb(Blocks.valueOf(summary.getValue())));
        }
    }

    private void take(TaskReport.Sent sent, @Nullable Sink sink, int stage, int task) throws IOException {
        Inlet inlet = sent.inlet();
        String part = sent.part();
        if (part == null) {
            int first = sink instanceof Sink.KeepForSort sort
                    ? sort.first()
                    : ((Sink.Keep) Objects.requireNonNull(sink)).first();
            Streams.Kept kept = streams.kept(inlet);
            kept.partitions.add(new Partition(stage, first + task));
            kept.samples.addAll(sent.samples());
            kept.bytes += sent.bytes();
            return;
        }
        server.at(inlet.node(), (operator, feeder) -> readPart(part, records -> {
            if (sink instanceof Sink.RowPart) {
                List<Kind> kinds = Blocks.kindsOf(job.node(inlet.node()).incoming(inlet.input()));
                feeder.feed(inlet.input(), new PortableRows(uploads.opened()).chunks(records, kinds),
                        step -> operator.receiver(inlet.input(), step));
            } else {
                ((OutputOperator) operator).writeEncoded(records);
            }
        }));
    }

    private void readPart(String name, IOConsumer<PayloadCursor> reader) throws IOException {
        try (InputStream part = cluster.parts().open(name)) {
            reader.accept(Blocks.readPart(new ProxyInputStream(part) {
                @Override
                protected void beforeRead(int count) {
                    job.control().checkpoint();
                }
            }));
        }
    }

    private void addRejects(PayloadCursor records) throws IOException {
        ChunkSource chunks = new PortableRows(uploads.opened()).chunks(records, RejectHandler.SENT_KINDS);
        for (Chunk chunk = chunks.nextChunk(space.blockSize()); chunk != null; chunk = chunks
                .nextChunk(space.blockSize())) {
            RowCursor rows = chunk.rows();
            for (Row row = rows.next(); row != null; row = rows.next()) {
                rejects.addSent(row);
            }
        }
    }

    /** Records with keys, without those. */
    private static final class Payloads implements PayloadCursor {
        private final PayloadCursor records;
        private final ByteBuilder key = new ByteBuilder();

        Payloads(PayloadCursor records) {
            this.records = records;
        }

        @Override
        public boolean advance() {
            return records.advance();
        }

        @Override
        public byte[] bytes() {
            return records.bytes();
        }

        @Override
        public int payloadStart() {
            return Blocks.readKey(records, key);
        }

        @Override
        public int payloadEnd() {
            return records.payloadEnd();
        }
    }
}
