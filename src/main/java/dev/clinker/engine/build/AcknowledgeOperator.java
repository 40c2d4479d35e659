package dev.clinker.engine.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.cxl.BlockExpression;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.correlation.FailedGroups;
import dev.clinker.engine.correlation.FailedMessages;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Probe;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.output.Downloads;
import dev.clinker.engine.output.PendingDownload;
import dev.clinker.engine.source.Uploads;
import dev.clinker.format.AnswerPlan;
import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Warnings;
import dev.clinker.plan.graph.Acknowledging;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.Category;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Has the format answer each file of a source, after every other node has finished. It needs none of the source's
 * rows, since a message that gave none is answered too.
 */
public final class AcknowledgeOperator implements Operator {

    private final OutputNode node;
    private final Acknowledging kind;
    private final NodeScope scope;
    private final Uploads uploads;
    private final Downloads downloads;
    private final FailedGroups failedGroups;
    private final SourceNode source;
    private final List<BlockExpression.Runner> header;
    private Value[] envelope = {};
    private long number;

    public AcknowledgeOperator(OutputNode node, Acknowledging kind, NodeScope scope, Uploads uploads,
            Downloads downloads, FailedGroups failedGroups) {
        this.node = node;
        this.kind = kind;
        this.scope = scope;
        this.uploads = uploads;
        this.downloads = downloads;
        this.failedGroups = failedGroups;
        this.source = (SourceNode) scope.job().plan().node(node.input().node());
        this.header = runners(kind.header());
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return row -> step.drop();
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        try {
            answerAll();
        } catch (RecordFailure failure) {
            // An answer that is left out would tell the sender that nothing arrived.
            throw JobFailure.of(new Reject(node, failure.as(Category.UNWRITABLE_RECORD), Schema.of(), Row.of()));
        }
    }

    private void answerAll() throws IOException {
        envelope = evaluate(runners(kind.envelope()));
        long most = scope.job().probe().map(probe -> probe.recordsToRead(source).orElse(Long.MAX_VALUE))
                .orElse(Long.MAX_VALUE);
        Instant start = scope.job().context().startedAt();
        AnswerPlan.Answerer answerer = kind.format().answerer(new AnswerPlan.Settings(envelope, this::headerOf,
                new DateTimeValue(start.getEpochSecond(), start.getNano()), scope.resources(Warnings.NONE), most));
        FailedMessages failed = failedGroups.messages();
        List<SourceFile> files = uploads.openedBy(source.name());
        if (node.perFileSource() == null) {
            write(answerer, files, 0, files.size(), failed);
            return;
        }
        for (int file = 0; file < files.size(); file++) {
            write(answerer, files, file, file + 1, failed);
        }
    }

    /** One download, with the answers to the files from {@code first} up to {@code end}. */
    private void write(AnswerPlan.Answerer answerer, List<SourceFile> files, int first, int end, FailedMessages failed)
            throws IOException {
        JobContext job = scope.job().context();
        String path = node.path().render(job.id(), job.startedAt(), first < end ? files.get(first).name() : "",
                scope.job().bound().variables());
        PendingDownload download = downloads.create(node.name(), path, kind.format().mediaType());
        answerer.startFile(scope.job().probe().<OutputStream>map(probe -> new Shown(probe)).orElse(download.stream()));
        List<Input> inputs = scope.job().bound().files(source);
        for (int index = first; index < end; index++) {
            SourceFile file = files.get(index);
            try {
                long answers = answerer.answer(new ReadContext(inputs.get(index), file, scope.resources(Warnings.NONE)),
                        place -> failed.contains(file, place));
                download.countRecords(answers);
                scope.tally().add(0, answers, 0, 0);
            } catch (BadFile fault) {
                throw JobFailure.in(node, fault).inFile(file.name());
            }
        }
        answerer.endFile().ifPresent(download::setControlNumbers);
        download.complete();
    }

    private Value[] headerOf(long answer) {
        number = answer;
        return evaluate(header);
    }

    private List<BlockExpression.Runner> runners(List<Building.Assignment> assignments) {
        Environment environment = new StepEnvironment(scope.job(), node.name(), null);
        List<BlockExpression.Runner> runners = assignments.stream().map(each -> each.expression().runner(environment))
                .toList();
        runners.forEach(runner -> runner.supply(onlyVariable -> new IntValue(number)));
        return runners;
    }

    private static Value[] evaluate(List<BlockExpression.Runner> runners) {
        return runners.stream().map(runner -> runner.evaluate(Row.of())).toArray(Value[]::new);
    }

    /** Gives a preview each line of the answers as a row. */
    private final class Shown extends OutputStream {

        private final Probe probe;

        Shown(Probe probe) {
            this.probe = probe;
        }

        @Override
        public void write(int oneByte) {
            write(new byte[]{(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            Value[] set = ArrayUtils.addAll(envelope, evaluate(header));
            new String(bytes, start, length, UTF_8).lines().forEach(
                    line -> probe.written(node, node.schema(), Row.of(ArrayUtils.addFirst(set, StringValue.of(line)))));
        }
    }
}
