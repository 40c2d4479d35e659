package dev.clinker.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DraftPropertiesTest {
    private static final List<String> NAMES = List.of("id", "Unit Price", "a.b", "naïve", "x\"y", "$cost", "true", "#",
            "a: b", "size [cm]");
    /** A column draws from one family, so that it often gets a type, and now and then takes a stray from another. */
    private static final List<List<String>> FAMILIES = List.of(
            List.of("0", "12", "-7", "20310403", "999999999999999"),
            List.of("12.50", "0.125", "3", "-0.10", "1234567890123456789.01"),
            List.of("007", "+44", "1e5", "-0", "1.", ".5", "-0.0", "12345678901234567890", " 1", "1.0000"),
            List.of("true", "false"),
            List.of("yes", "N", "TRUE", "NA", " ", "null"),
            List.of("2031-04-03", "2031-12-31", "0001-01-01"),
            List.of("03/04/2031", "13/04/2031", "3/4/2031", "04/13/2031"),
            List.of("2031-04-03T08:05:00", "2031-04-03T08:05:00.250", "2031-04-03T23:59:59.5"),
            List.of("9 Mar 2031", "09 Mar 2031", "19 MAR 2031"),
            List.of("Alma Example", "a,b", "x;y", "say \"hi\"", "two\nlines", "C:\\tmp", "日本", "tab\there"));

    @Property(tries = 300, seed = "20310403")
    void aDraftWritesEveryCellAsItWasRead(@ForAll long seed) {
        Random random = new Random(seed);
        String delimiter = pick(random, List.of(",", ";", "\t", "|"));
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        List<String> header = names.subList(0, 2 + random.nextInt(5));
        List<List<String>> families = header.stream().skip(1).map(name -> pick(random, FAMILIES)).toList();

        StringBuilder table = new StringBuilder(line(header.stream(), delimiter));
        for (int row = random.nextInt(6); row >= 0; row--) {
            Stream<String> cells = families.stream().map(family -> cell(random, family));
            table.append(line(Stream.concat(Stream.of("r" + row), cells), delimiter));
        }

        assertThat(Drafted.from(table.toString()).result()).isEqualTo(table.toString());
    }

    private static String cell(Random random, List<String> family) {
        int luck = random.nextInt(12);
        return luck == 0 ? "" : pick(random, luck == 1 ? pick(random, FAMILIES) : family);
    }

    private static String line(Stream<String> cells, String delimiter) {
        return cells.map(cell -> cell.contains(delimiter) || cell.contains("\"") || cell.contains("\n")
                ? '"' + cell.replace("\"", "\"\"") + '"'
                : cell)
                .collect(Collectors.joining(delimiter, "", "\n"));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
