package dev.clinker.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.xlate.edi.stream.EDIOutputFactory;
import io.xlate.edi.stream.EDIStreamConstants.Delimiters;
import io.xlate.edi.stream.EDIStreamException;
import io.xlate.edi.stream.EDIStreamWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * StAEDI's stream writer, given invoices as finished segments in memory. The job also reads their lines, groups them
 * and works out their totals. Both must write the same bytes.
 */
final class StaediWriting implements Rival {
    private static final int PARTNER = 0;
    private static final int INVOICE = 1;
    private static final int DAY = 2;
    private static final int PO = 3;
    private static final int SHIP_NAME = 4;
    private static final int SHIP_CITY = 5;
    private static final int SKU = 6;
    private static final int TEXT = 7;
    private static final int QUANTITY = 8;
    private static final int PRICE = 9;
    /** It warns that nothing is validated. Held, since a logger that nothing refers to forgets its level. */
    private static final Logger CHATTER = Logger.getLogger("io.xlate.edi.internal.stream.StaEDIStreamWriter");

    StaediWriting() {
        CHATTER.setLevel(Level.SEVERE);
    }

    @Override
    public String name() {
        return "StAEDI";
    }

    @Override
    public Trial prepare(Workload workload, Data data) throws Exception {
        List<List<List<String>>> interchanges = new ArrayList<>();
        for (List<String[]> lines : groups(Library.readCsv(data.input(workload.inputs().getFirst())), PARTNER)) {
            interchanges.add(interchange(lines, interchanges.size() + 1));
        }
        Path output = data.output(workload.name());
        return new Trial() {
            @Override
            public void run() throws IOException, EDIStreamException {
                write(interchanges, output);
                Benchmark.sync(output);
            }

            @Override
            public void check(Path jobOutput) throws IOException {
                long mismatch = Files.mismatch(jobOutput, output);
                if (mismatch >= 0) {
                    throw new IllegalStateException("the job's file differs from its rival's at byte " + mismatch);
                }
            }
        };
    }

    private static void write(List<List<List<String>>> interchanges, Path file) throws IOException, EDIStreamException {
        EDIOutputFactory factory = EDIOutputFactory.newFactory();
        factory.setProperty(Delimiters.COMPONENT_ELEMENT, '>');
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (List<List<String>> segments : interchanges) {
                // A writer takes only one interchange.
                EDIStreamWriter writer = factory.createEDIStreamWriter(out);
                writer.startInterchange();
                for (List<String> segment : segments) {
                    writer.writeStartSegment(segment.getFirst());
                    for (int element = 1; element < segment.size(); element++) {
                        writer.writeElement(segment.get(element));
                    }
                    writer.writeEndSegment();
                }
                writer.endInterchange();
                writer.flush();
            }
        }
    }

    private static List<List<String>> interchange(List<String[]> lines, int number) {
        String partner = lines.getFirst()[PARTNER];
        String control = "%09d".formatted(number);
        List<List<String>> segments = new ArrayList<>();
        segments.add(List.of("ISA", "00", " ".repeat(10), "00", " ".repeat(10), "ZZ", "%-15s".formatted("MILL"), "ZZ",
                "%-15s".formatted(partner), "310502", "0900", "U", "00401", control, "0", "P", ">"));
        segments.add(List.of("GS", "IN", "MILL", partner, "20310502", "0900", String.valueOf(number), "X", "004010"));
        int invoices = 0;
        for (List<String[]> invoice : groups(lines, INVOICE)) {
            segments.addAll(invoice(invoice, "%04d".formatted(++invoices)));
        }
        segments.add(List.of("GE", String.valueOf(invoices), String.valueOf(number)));
        segments.add(List.of("IEA", "1", control));
        return segments;
    }

    private static List<List<String>> invoice(List<String[]> lines, String control) {
        String[] first = lines.getFirst();
        List<List<String>> segments = new ArrayList<>(List.of(List.of("ST", "810", control),
                List.of("BIG", first[DAY].replace("-", ""), first[INVOICE], "", first[PO]),
                List.of("N1", "ST", first[SHIP_NAME]), List.of("N4", first[SHIP_CITY])));
        long cents = 0;
        int number = 0;
        for (String[] line : lines) {
            segments.add(
                    List.of("IT1", String.valueOf(++number), line[QUANTITY], "EA", line[PRICE], "", "VN", line[SKU]));
            if (!line[TEXT].isEmpty()) {
                segments.add(List.of("PID", "F", "", "", "", line[TEXT]));
            }
            cents += Long.parseLong(line[QUANTITY]) * new BigDecimal(line[PRICE]).movePointRight(2).longValueExact();
        }
        segments.add(List.of("TDS", String.valueOf(cents)));
        segments.add(List.of("CTT", String.valueOf(number)));
        segments.add(List.of("SE", String.valueOf(segments.size() + 1), control));
        return segments;
    }

    private static Collection<List<String[]>> groups(List<String[]> lines, int column) {
        return lines.stream().collect(groupingBy(line -> line[column], LinkedHashMap::new, toList())).values();
    }
}
