package dev.clinker.bench;

import ca.uhn.hl7v2.DefaultHapiContext;
import ca.uhn.hl7v2.HL7Exception;
import ca.uhn.hl7v2.HapiContext;
import ca.uhn.hl7v2.model.Message;
import ca.uhn.hl7v2.parser.PipeParser;
import ca.uhn.hl7v2.validation.impl.ValidationContextFactory;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** HAPI's {@code PipeParser} with validation off. It takes one message at a time, so the batch is cut for it. */
final class Hapi extends SegmentParser {
    private static final Set<String> BATCH_SEGMENTS = Set.of("FHS", "BHS", "BTS", "FTS");

    private interface MessageAction {
        void accept(Message message) throws IOException, HL7Exception;
    }

    @Override
    public String name() {
        return "HAPI";
    }

    @Override
    long parse(Path file) throws IOException, HL7Exception {
        return parse(file, message -> {});
    }

    /** For a workload that masks messages. HAPI only parses them and encodes them again. */
    Rival encoding() {
        return new Rival() {
            @Override
            public String name() {
                return Hapi.this.name();
            }

            @Override
            public Trial prepare(Workload workload, Data data) throws Exception {
                return new Encoding(data.input(workload.inputs().getFirst()), data.output(workload.name()));
            }
        };
    }

    private static long parse(Path file, MessageAction action) throws IOException, HL7Exception {
        try (HapiContext context = new DefaultHapiContext(ValidationContextFactory.noValidation());
                BufferedReader lines = Files.newBufferedReader(file)) {
            PipeParser parser = context.getPipeParser();
            StringBuilder message = new StringBuilder();
            long segments = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("MSH") && !message.isEmpty()) {
                    action.accept(parser.parse(message.toString()));
                    message.setLength(0);
                }
                if (!BATCH_SEGMENTS.contains(line.substring(0, 3))) {
                    message.append(line).append('\r');
                    segments++;
                }
            }
            action.accept(parser.parse(message.toString()));
            return segments;
        }
    }

    private record Encoding(Path input, Path output) implements Trial {

        @Override
        public void run() throws Exception {
            try (BufferedWriter out = Files.newBufferedWriter(output)) {
                parse(input, message -> out.write(message.encode()));
            }
            Benchmark.sync(output);
        }

        @Override
        public void check(Path jobOutput) throws IOException {
            Rival.requireSame(count(jobOutput, line -> line.startsWith("PID") && line.contains("|MASKED|")),
                    count(output, line -> line.startsWith("PID")));
        }

        private static String count(Path file, Predicate<String> wanted) throws IOException {
            try (Stream<String> lines = Files.lines(file)) {
                return lines.filter(wanted).count() + " patients";
            }
        }
    }
}
