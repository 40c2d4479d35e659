package dev.clinker.engine.output;

import dev.clinker.diagnostic.Span;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.format.BulkStream;
import dev.clinker.format.SharedFile;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The outputs that share one path. Each one's file waits in a spool until all are whole and can be joined. */
final class SharedWorkbook {
    private final List<OutputNode> outputs;
    private final SpillSpace spill;
    private final Map<String, Spool> files = new HashMap<>();
    private final List<Download> whole = new ArrayList<>();

    /** @param path as the pipeline writes it */
    SharedWorkbook(String path, NodeScope scope) {
        this.outputs = scope.job().plan().outputs().stream()
                .filter(output -> output.path().text().equals(path) && output.writePlan().sharedFile().isPresent())
                .sorted(Comparator.comparing(OutputNode::span,
                        Comparator.comparingInt(Span::line).thenComparingInt(Span::column)))
                .toList();
        this.spill = scope.spill();
    }

    boolean isShared() {
        return outputs.size() > 1;
    }

    /** Takes the file of one output. */
    OutputStream start(String name) {
        Spool file = spill.newSpool();
        files.put(name, file);
        return new OutputStream() {
            @Override
            public void write(int oneByte) {
                write(new byte[]{(byte) oneByte}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                file.add(bytes, start, start + length);
            }
        };
    }

    /** Notes that an output's file is whole, and says whether it was the last. */
    boolean complete(Download sheet) {
        whole.add(sheet);
        return whole.size() == outputs.size();
    }

    List<Download> sheets() {
        return whole;
    }

    /** Writes the workbook, with its sheets in the order of the pipeline's text. */
    void join(OutputStream out) throws IOException {
        SequencedMap<String, Supplier<InputStream>> sheets = new LinkedHashMap<>();
        for (OutputNode output : outputs) {
            sheets.put(sharedFile(output).sheet(), () -> read(Objects.requireNonNull(files.get(output.name()))));
        }
        sharedFile(outputs.getFirst()).joiner().join(sheets, out);
        files.values().forEach(Spool::close);
    }

    private static SharedFile sharedFile(OutputNode output) {
        return output.writePlan().sharedFile().orElseThrow();
    }

    private InputStream read(Spool file) {
        PayloadCursor blocks = file.payloads();
        return new BulkStream() {
            @Override
            protected @Nullable ByteBuffer nextBlock() {
                spill.checkpoint();
                return blocks.advance()
                        ? ByteBuffer.wrap(blocks.bytes(), blocks.payloadStart(),
                                blocks.payloadEnd() - blocks.payloadStart())
                        : null;
            }
        };
    }
}
