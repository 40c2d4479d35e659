package dev.clinker.engine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.merge;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any graph of streaming nodes gives what working it out with lists gives, whatever the memory. */
class RandomGraphTest {
    private final List<String> nodes = new ArrayList<>();
    private final Map<String, List<Integer>> ports = new LinkedHashMap<>();

    static Stream<Integer> seeds() {
        return Stream.iterate(1, seed -> seed + 1).limit(40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithLists(int seed) {
        Random random = new Random(seed);
        for (String source : List.of("a", "b", "c")) {
            nodes.add(numbers(source));
            ports.put(source, random.ints(random.nextInt(200), 0, 50).boxed().toList());
        }
        for (int i = 0; i < 9; i++) {
            addNode("n" + i, random);
        }
        List<String> read = List.copyOf(ports.keySet());
        read.forEach(port -> nodes.add(csv(outputOf(port), port)));
        Collections.shuffle(nodes, random);

        Job job = Job.of(pipeline(nodes.toArray(String[]::new))).memory(seed % 2 == 0 ? Job.TINY_MEMORY : 1 << 20);
        Stream.of("a", "b", "c").forEach(source -> job.input(source, text(source)));
        Outcome outcome = job.run();
        job.runOnCluster(8, 0).endsAs(outcome, "on a cluster");

        read.forEach(port -> assertThat(outcome.text(outputOf(port))).as(port).isEqualTo(text(port)));
    }

    private void addNode(String name, Random random) {
        List<String> earlier = new ArrayList<>(ports.keySet());
        Collections.shuffle(earlier, random);
        String input = earlier.getFirst();
        List<Integer> rows = ports.get(input);
        switch (random.nextInt(5)) {
            case 0 -> {
                nodes.add(transform(name, input, "filter n % 7 != 0 emit n = n + 1"));
                ports.put(name, rows.stream().filter(n -> n % 7 != 0).map(n -> n + 1).toList());
            }
            case 1 -> {
                nodes.add(transform(name, input, "distinct by n"));
                ports.put(name, rows.stream().distinct().toList());
            }
            case 2 -> {
                nodes.add(node("route", name, input, "conditions: {low: n < 20}, default: high"));
                ports.put(name + ".low", rows.stream().filter(n -> n < 20).toList());
                ports.put(name + ".high", rows.stream().filter(n -> n >= 20).toList());
            }
            default -> {
                List<String> inputs = earlier.subList(0, 2 + random.nextInt(2));
                nodes.add(merge(name, inputs.toArray(String[]::new)));
                ports.put(name, inputs.stream().flatMap(port -> ports.get(port).stream()).toList());
            }
        }
    }

    private String text(String port) {
        List<Integer> rows = ports.get(port);
        return lines("n", rows.size(), number -> rows.get(number - 1));
    }

    private static String outputOf(String port) {
        return "out_" + port.replace('.', '_');
    }
}
