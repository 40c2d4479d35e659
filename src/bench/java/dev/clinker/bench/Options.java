package dev.clinker.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the {@code bench.*} system properties ask for.
 *
 * @param rows the sizes to run, one after another on one server
 * @param pairs how many timed runs each side gets, in turns
 * @param jobs whether the service runs
 * @param rivals whether the other tools run. The rows are checked only if both do.
 * @param cpus a list for {@code taskset} to confine the service to, or empty
 * @param data where the generated inputs are kept between runs
 * @param classPath of the service, or empty for the packaged jar
 * @param jvmOptions for the service, such as those that start a profiler
 */
record Options(
        List<Integer> rows,
        String heap,
        int warmUps,
        int pairs,
        boolean jobs,
        boolean rivals,
        String cpus,
        List<Workload> workloads,
        Path data,
        String classPath,
        List<String> jvmOptions) {
    static final Path SOURCES = Path.of("src", "bench");
    static final Path WORK = Path.of("target", "bench").toAbsolutePath();

    static Options fromProperties() {
        List<Workload> named = items("workloads", "", ",").map(Workload::named).toList();
        return new Options(
                items("rows", "2000000", ",").map(Integer::valueOf).toList(),
                property("heap", "2g"),
                Integer.parseInt(property("warmups", "3")),
                Integer.parseInt(property("pairs", "5")),
                Boolean.parseBoolean(property("jobs", "true")),
                Boolean.parseBoolean(property("rivals", "true")),
                property("cpus", ""),
                named.isEmpty() ? Workload.ALL : named,
                Path.of(property("data", WORK.toString())).toAbsolutePath(),
                property("classpath", ""),
                items("jvm", "", " ").toList());
    }

    private static String property(String name, String byDefault) {
        String value = System.getProperty("bench." + name, "");
        return value.isBlank() ? byDefault : value;
    }

    private static Stream<String> items(String name, String byDefault, String separator) {
        return Stream.of(property(name, byDefault).split(separator)).filter(item -> !item.isEmpty());
    }
}
