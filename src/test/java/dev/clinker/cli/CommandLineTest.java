package dev.clinker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommandLineTest {
    @TempDir
    Path folder;

    private record Result(int status, String out, String err) {
        Result expect(int wanted) {
            assertThat(status).as(err).isEqualTo(wanted);
            return this;
        }
    }

    static List<Path> examples() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("examples"))) {
            return folders.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void anExampleGivesTheBytesThatTheServiceDoes(Path example) throws IOException {
        Form form = new Form();
        for (File file : FileUtils.listFiles(example.toFile(), null, false)) {
            String name = file.getName();
            form.file(name.equals("pipeline.yaml") ? "pipeline" : "files", name, Files.readAllBytes(file.toPath()));
            Files.copy(file.toPath(), folder.resolve(name));
        }
        Client client = TestServer.shared().client();
        Reply job = client.post("/jobs?wait=true&rejects=allow", form).expect(200);

        run().expect(job.at("/records/rejected").equals("0") ? 0 : 2);

        assertThat(job.json().get("outputs")).isNotEmpty().allSatisfy(output -> {
            byte[] local = Files.readAllBytes(folder.resolve(output.get("file").asString()));
            assertThat(comparable(local)).isEqualTo(comparable(client.get(output.get("href").asString()).body()));
        });
        assertThat(run("--explain=json").out()).isEqualTo(client.post("/plans/explain", form).text() + "\n");
    }

    @Test
    void explainsAndPreviewsWithoutWriting() throws IOException {
        orders(Orders.PIPELINE);

        assertThat(command("", "run", "--explain", folder + "/pipeline.yaml").expect(0).out()).contains("doubled");
        assertThat(run("--explain", "dot").expect(0).out()).startsWith("digraph");
        assertThat(run("--explain=mermaid").expect(0).out()).startsWith("flowchart");
        assertThat(run("--dry-run").expect(0).out()).isEmpty();
        assertThat(run("--dry-run", "-n", "1").expect(0).out())
                .isEqualTo("# totals\n{\"item\":\"bolt\",\"quantity\":12,\"total\":24}\n");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("pipeline.yaml", "orders.csv");
    }

    @Test
    void optionsOverrideThePipeline() throws IOException {
        orders(Orders.PIPELINE.replace("name: order_totals", "name: a\n  vars: {n: {type: int}, tag: {type: string}}")
                .replace("quantity * 2", "$vars.tag + (quantity * $vars.n).to_string()"));

        Result piped = command("item,quantity\nrod,2\n", "run", folder + "/pipeline.yaml", "--var", "n=3", "--var",
                "tag=007", "--input", "orders=-", "--output", "totals=-");
        run("--var", "n=1", "--var", "tag=é/\"", "--output", "totals=" + folder + "/t.csv.gz").expect(0);

        assertThat(piped.expect(0).out()).isEqualTo("item,quantity,total\nrod,2,0076\n");
        assertThat(new GZIPInputStream(Files.newInputStream(folder.resolve("t.csv.gz")))).asString(UTF_8)
                .contains("é/\"\"12");
        assertThat(run("--var", "n=x").expect(1).err()).contains("variable `n` in `--var` must be an `int`");
        assertThat(run("--input", "order=" + folder + "/orders.csv").expect(1).err()).contains("mean `orders`");
        assertThat(run("--output", "total=-").expect(1).err()).contains("mean `totals`");
    }

    @Test
    void theStatusSaysHowItEndedAndAFailureWritesNothing() throws IOException {
        run().expect(1);
        run("--no-such-option").expect(1);
        command("", "rn").expect(1);
        orders(Orders.PIPELINE.replace("quantity * 2", "quantty * 2"));
        assertThat(run().expect(1).err()).contains("pipeline.yaml:13:", "error[unknown-column]");

        orders(Orders.PIPELINE);
        write("orders.csv", Orders.CSV + "rod,many\n");
        assertThat(run().expect(3).err()).contains("row 3");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("pipeline.yaml", "orders.csv");

        write("pipeline.yaml", Orders.LENIENT);
        assertThat(run("--rejects", "-").expect(2).out()).contains("many");
        assertThat(folder.resolve("out/totals.csv")).hasContent(Orders.TOTALS);
        run("--output", "totals=" + folder + "/orders.csv/totals.csv").expect(4);
    }

    @Test
    void obeysIfExists() throws IOException {
        write("out/totals.csv", "old");
        orders(Orders.PIPELINE + "      if_exists: error\n");
        assertThat(run().expect(4).err()).contains("`if_exists: error`");

        orders(Orders.PIPELINE + "      if_exists: unique_suffix\n      unique_suffix_width: 2\n");
        run().expect(0);
        run().expect(0);
        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("totals.csv", "totals-01.csv", "totals-02.csv");
        assertThat(folder.resolve("out/totals.csv")).hasContent("old");

        orders(Orders.PIPELINE);
        run().expect(0);
        assertThat(folder.resolve("out/totals.csv")).hasContent(Orders.TOTALS);
    }

    @Test
    void findsGlobsSchemasAndModulesInFolders() throws IOException {
        write("pipeline.yaml", Orders.PIPELINE
                .replace("schema: [{name: item, type: string}, {name: quantity, type: int}]",
                        "schema: schemas/orders.yaml\n      glob: in/**/*.csv")
                .replace("emit total = quantity * 2", "\"use tax.rates\\nemit total = quantity * rates.FACTOR\""));
        write("schemas/orders.yaml", "[{name: item, type: string}, {name: quantity, type: int}]");
        write("rules/tax/rates.cxl", "let FACTOR = 2");
        write("in/2031/04/b.csv", "item,quantity\nnut,5\n");
        write("in/a.csv", "item,quantity\nbolt,12\n");
        write("elsewhere.csv", Orders.CSV);

        assertThat(run("--output", "totals=-").expect(0).out()).isEqualTo(Orders.TOTALS);
    }

    @Test
    void aSecondRunDoesNotTakeTheFirstOnesOutputForInput() throws IOException {
        String pipeline = Orders.PIPELINE.replace("      schema:", "      glob: '*.csv'\n      schema:")
                .replace("out/totals.csv", "totals.csv");
        orders(pipeline);
        run().expect(0);

        assertThat(run().expect(3).err()).contains("`orders` picks up `totals.csv`");

        orders(pipeline.replace("      schema:", "      exclude: [totals.csv]\n      schema:"));
        run().expect(0);
        assertThat(folder.resolve("totals.csv")).hasContent(Orders.TOTALS);
    }

    @Test
    void aPipelineStaysInItsFolder(@TempDir Path outside) throws IOException {
        write("pipeline.yaml", Orders.PIPELINE);
        Files.createSymbolicLink(folder.resolve("orders.csv"),
                Files.writeString(outside.resolve("orders.csv"), Orders.CSV));
        Files.createSymbolicLink(folder.resolve("out"), outside);

        assertThat(run().expect(1).err()).contains("`orders.csv` leads out of");
        assertThat(run("--input", "orders=" + outside + "/orders.csv").expect(3).err())
                .contains("`out/totals.csv` leads out of");
        assertThat(outside.toFile().list()).containsExactly("orders.csv");

        run("--base-dir", outside.toString()).expect(0);
        assertThat(outside.resolve("out/totals.csv")).hasContent(Orders.TOTALS);
    }

    @Test
    void aDraftRunsBesideItsSample() throws IOException {
        write("orders.csv", Orders.CSV);
        write("pipeline.yaml", command("", "draft", folder + "/orders.csv").expect(0).out());

        assertThat(run().expect(0).err()).contains("2 read, 2 written");
        assertThat(folder.resolve("orders.csv")).hasContent(Orders.CSV);
    }

    @Test
    void aProcessLoadsNoSpringAndPrintsOnlyItsOutput() throws IOException, InterruptedException {
        FileUtils.copyDirectory(new File("examples/hl7-lab-results"), folder.toFile());
        Process process = processWriting("results").redirectError(ProcessBuilder.Redirect.DISCARD).start();

        assertThat(process.getInputStream()).hasBinaryContent(
                Files.readAllBytes(folder.resolve("expected/results.csv")));
        assertThat(process.waitFor()).isZero();
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .filteredOn(line -> line.contains(" org.springframework.")).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aNameThatTheLocaleCannotSpellSaysWhatToSet() throws IOException, InterruptedException {
        orders(Orders.PIPELINE.replaceFirst("type: csv", "type: csv\n      path: März.csv"));
        ProcessBuilder java = processWriting("totals");
        java.environment().put("LC_ALL", "C");
        Process process = java.start();

        assertThat(process.getErrorStream()).asString(UTF_8).contains("rz.csv", "`LC_ALL=C.UTF-8`");
        assertThat(process.waitFor()).isEqualTo(4);
    }

    @Test
    void theVersionIsTheProjects() throws IOException {
        assertThat(Files.readString(Path.of("pom.xml")))
                .contains("<version>" + command("", "--version").expect(0).out().strip() + "</version>\n  <name>");
    }

    private ProcessBuilder processWriting(String output) {
        ProcessBuilder java = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1", "-Xlog:class+load:file=classes.log", Main.class.getName(), "run",
                "pipeline.yaml", "--output", output + "=-");
        java.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return java.directory(folder.toFile());
    }

    private void orders(String pipeline) throws IOException {
        write("pipeline.yaml", pipeline);
        write("orders.csv", Orders.CSV);
    }

    private void write(String path, String content) throws IOException {
        FileUtils.writeStringToFile(folder.resolve(path).toFile(), content, UTF_8);
    }

    private Result run(String... options) {
        return command("", ArrayUtils.insert(0, options, "run", folder + "/pipeline.yaml"));
    }

    private static Result command(String input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out,
                new PrintStream(err, true, UTF_8), false), args);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Without a reject's id, or a time of this run: a reject's, or CXL's {@code now}. */
    private static String comparable(byte[] content) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        return new String(content, StandardCharsets.ISO_8859_1)
                .replaceAll("(?m)^[-\\p{XDigit}]{36}(?=,)|(%s|%s)T[0-9:.]+".formatted(today, today.minusDays(1)), "");
    }
}
