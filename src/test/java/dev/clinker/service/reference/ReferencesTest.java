package dev.clinker.service.reference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.clinker.service.job.run.Housekeeper;
import dev.clinker.service.job.store.Folders;
import dev.clinker.service.job.store.JobTransitions;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.GatedStore.Gate;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.Servers;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Stored files, references, deliveries and provenance, through one server that runs one job at a time. Ada has the
 * stores {@code landing} and {@code outbox}, and Bob has none.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ReferencesTest {
    private static final String PASS_ON = Orders.PIPELINE.replace("total = quantity * 2", "file = $source.file");
    private static final String VARIABLES = Orders.PIPELINE
            .replace("name: order_totals", "name: a\n  vars: {day: {type: date, public: true}, salt: {type: string},"
                    + " zone: {type: string, public: true, default: north}}")
            .replace("out/totals.csv", "'{var:zone}/totals_{var:day}.csv'");
    private static final String TWO_OUTPUTS = Orders.PIPELINE + """
              - type: output
                name: parts
                input: doubled
                config: {type: csv, split: {max_records: 1}}
            """;

    Path directory;
    TestServer server;
    Client ada;
    Client bob;
    List<String> settings;

    /** Serves one object as S3 does, and notes the length of each range that is asked for. */
    private HttpServer countingStore;
    private final List<Integer> ranges = new CopyOnWriteArrayList<>();
    private volatile byte[] counted;

    /** Those of the database, the file store and the places of the two stores. */
    abstract List<String> installation() throws IOException;

    /** How many objects a prefix is tried with: more than a page of a listing, and at most 2,500. */
    abstract int manyObjects();

    abstract void put(String store, String key, String content) throws IOException;

    /** Every object's content by its key. */
    abstract Map<String, String> objects(String store, String prefix) throws IOException;

    @BeforeAll
    void start(@TempDir Path temporary) throws IOException {
        directory = temporary;
        countingStore = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        countingStore.createContext("/", this::serveRange);
        countingStore.start();
        settings = new ArrayList<>(installation());
        settings.addAll(s3Store("counted", "http://127.0.0.1:" + countingStore.getAddress().getPort(), "bucket"));
        settings.addAll(List.of(Client.keySetting("ada"), Client.keySetting("bob"), "clinker.limits.running-jobs=1",
                "clinker.limits.files=2600", "clinker.limits.owner-disk=64MB", "clinker.stores.outbox.writable=true"));
        Stream.of("landing", "outbox", "counted")
                .forEach(name -> settings.add("clinker.stores." + name + ".owners=ada"));
        server = new TestServer(directory.resolve("data"), settings.toArray(String[]::new));
        ada = server.client().as("ada");
        bob = server.client().as("bob");
    }

    @AfterAll
    void stop() {
        countingStore.stop(0);
        if (server != null) {
            server.close();
        }
    }

    /** Once all has expired, every byte has been given back. */
    @AfterEach
    void expire() {
        server.bean(Housekeeper.class).expire(Instant.now().plus(Duration.ofDays(8)));
        assertThat(server.bean(Folders.class).storedBytes("ada")).isZero();
        assertThat(server.bean(JdbcClient.class).sql("select name from folders").query().listOfRows()).isEmpty();
    }

    @Test
    void aFileIsStoredInPiecesAndOnlyUnderItsOwnDigest() {
        String file = "/files/" + idOf(Orders.CSV);
        byte[] content = Orders.CSV.getBytes(UTF_8);
        assertThat(ada.send("PUT", file, new byte[3]).problem(422)).contains("dropped");
        head(ada, file).expect(404);

        piece(file, content, 0, 10).expect(202);
        assertThat(head(ada, file).expect(202).header("Upload-Offset")).isEqualTo("10");
        assertThat(piece(file, content, 12, 20).expect(409).header("Upload-Offset")).isEqualTo("10");
        piece(file, content, 0, 10).problem(409);
        ada.send("PUT", file, new byte[2], "Content-Range", "bytes 10-11/99").problem(409);
        ada.send("PUT", file, new byte[2], "Content-Range", "bytes 10-15/28").problem(400);
        submit(ada, "orders: [{file: '%s'}]".formatted(idOf(Orders.CSV))).problem(422);
        piece(file, new byte[content.length], 10, content.length).problem(422);
        head(ada, file).expect(404);

        piece(file, content, 0, 10).expect(202);
        piece(file, content, 10, 20).expect(202);
        piece(file, content, 20, content.length).expect(201);
        ada.send("PUT", file, content).expect(200);
        head(ada, file).expect(200);
        Reply job = submit(ada, "files: [{file: '%s', name: orders.csv}]".formatted(idOf(Orders.CSV))).expect(200);
        assertThat(ada.get(job.at("/outputs/0/href")).text()).isEqualTo(Orders.TOTALS);
        assertThat(ada.get(job.at("/inputs/0/href"), "Range", "bytes=5-").text()).isEqualTo(Orders.CSV.substring(5));
    }

    @Test
    void filesAreListedAndCountAgainstTheirOwner() {
        List<String> ids = Stream.of("", "a", "b").map(this::store).sorted().toList();

        Reply first = ada.get("/files?limit=2");
        assertThat(first.json().get("files").findValuesAsString("file")).isEqualTo(ids.subList(0, 2));
        assertThat(ada.get("/files?cursor=" + first.at("/next")).at("/files/0/file")).isEqualTo(ids.getLast());
        assertThat(bob.get("/files").json().get("files")).isEmpty();
        assertThat(ada.send("PUT", "/files/" + idOf("c"), new byte[1], "Content-Range", "bytes 0-0/" + (64 << 20))
                .problem(507)).contains("owner-disk");
        ada.send("PUT", "/files/md5:00", new byte[1]).problem(400);
    }

    @Test
    void curlResumesAnUploadThatWasCut() throws Exception {
        Path file = largeFile();
        Process curl = startSlowUpload(ada, file);
        curl.destroyForcibly().waitFor();

        resume(file);
    }

    @Test
    void whatIsAnotherOwnersIsAsGoodAsMissing() throws IOException {
        String file = store(Orders.CSV);
        String job = ada.post("/jobs?wait=true", Orders.form()).at("/id");
        put("landing", "ada/orders.csv", Orders.CSV);
        Map<String, String> missingTwins = Map.of(file, idOf("other"), job, "no-job", "landing", "no-store");
        Map<String, String> entries = Map.of(file, "file: '%s'", job, "job: %s, output: totals", "landing",
                "store: '%s', key: ada/orders.csv");

        entries.forEach((name, entry) -> {
            String inputs = "orders: [{" + entry + "}]";
            submit(ada, inputs.formatted(name)).expect(200);
            assertThat(submit(bob, inputs.formatted(name)).problem(422).replace(name, missingTwins.get(name)))
                    .isEqualTo(submit(bob, inputs.formatted(missingTwins.get(name))).problem(422));
        });
        bob.post("/jobs", Orders.form().text("outputs", "totals: {store: outbox, key: a.csv}")).problem(422);
        head(bob, "/files/" + file).expect(404);
        bob.delete("/files/" + file).problem(404);
        assertThat(bob.get("/jobs").json().get("jobs")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            inputs  | orders: [{store: landing, key: ../data/lock}]  | `..`
            inputs  | orders: [{store: landing, prefix: a/../../}]   | `..`
            inputs  | orders: [{store: landing, key: /orders.csv}]   | is absolute
            inputs  | orders: [{store: landing, key: none.csv}]      | no object `none.csv`
            inputs  | orders: [{store: landing, prefix: none/}]      | no object under `none/`
            inputs  | orders: [{store: landing, kye: a}]             | did you mean `key`?
            inputs  | orders: [{store: landing, key: a, job: b}]     | an entry must be
            inputs  | orders: [{file: 'sha256:51ab'}]                | 64 hexadecimal digits
            inputs  | orders: [{store: landing, key: a}]             | both a part and an entry
            inputs  | vars: [{store: landing, key: a}]               | cannot give `vars`
            outputs | totals: {store: outbox, key: ../a.csv}         | `..`
            outputs | totals: {store: landing, key: a.csv}           | not `writable`
            outputs | total: {store: outbox, key: a.csv}             | did you mean `totals`?
            outputs | parts: {store: outbox, key: a.csv}             | `prefix`
            """)
    void aReferenceThatIsRefusedMakesNoJob(String part, String text, String reason) {
        Form form = reason.contains("no object") ? Form.of(TWO_OUTPUTS) : Orders.form(TWO_OUTPUTS, Orders.CSV);

        assertThat(ada.post("/jobs", form.text(part, text)).problem(422)).contains(reason);
        assertThat(ada.get("/jobs").json().get("jobs")).isEmpty();
    }

    @Test
    void aJobFeedsTheNextOnlyIfItEndedWell() {
        String split = ada.post("/jobs?wait=true", Orders.form(Orders.SPLIT, Orders.CSV)).at("/id");
        String rejecting = ada.post("/jobs?wait=true", Orders.form(Orders.LENIENT, Orders.CSV + "a,b\n")).at("/job/id");
        String failed = ada.post("/jobs?wait=true", Orders.form(Orders.PIPELINE, Orders.CSV + "a,b\n")).at("/job/id");

        Form next = Form.of(PASS_ON).text("inputs", "orders: [{job: %s, output: totals}]".formatted(split));
        assertThat(ada.post("/jobs?output=totals", next).text())
                .contains("bolt,12,totals_0001.csv", "nut,5,totals_0002.csv");
        assertThat(ada.post("/plans/preview", next).at("/records/read")).isEqualTo("2");
        assertThat(submit(ada, "orders: [{job: %s, output: totals}]".formatted(rejecting)).problem(422))
                .contains("`rejects: allow`");
        assertThat(submit(ada, "orders: [{job: %s, output: totals, rejects: allow}]".formatted(rejecting))
                .at("/inputs/0/job")).isEqualTo(rejecting);
        assertThat(submit(ada, "orders: [{job: %s, output: totals}]".formatted(failed)).problem(422))
                .contains("is `failed`");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatARunningJobUsesOutlastsDeletionAndExpiry(boolean byExpiry) throws IOException {
        String file = store(Orders.LONG_CSV);
        String earlier = ada.post("/jobs?wait=true", Orders.longForm()).at("/id");
        String job;
        try (Gate ahead = holdTheSlot()) {
            String inputs = "orders: [{file: '%s'}, {job: %s, output: totals}]".formatted(file, earlier);
            job = ada.post("/jobs", Form.of(Orders.PIPELINE).text("inputs", inputs)).expect(202).location();
            try (Gate reading = server.store().holdReading()) {
                ahead.open();
                reading.awaitArrival();
                if (byExpiry) {
                    server.bean(Housekeeper.class).expire(Instant.now().plus(Duration.ofDays(8)));
                } else {
                    ada.delete("/files/" + file).expect(204);
                    ada.delete("/jobs/" + earlier).expect(204);
                }
                head(ada, "/files/" + file).expect(404);
                ada.get("/jobs/" + earlier).problem(404);
            }
        }

        Reply ended = ada.get(job + "?wait=true").expect(200);
        assertThat(ended.json().get("inputs").findValuesAsString("records")).containsExactly("4096", "4096");
        String again = ada.post(job + "/retry?wait=true").expect(200).at("/inputs/1/href");
        ada.delete(job).expect(204);
        assertThat(ada.get(again).text()).isEqualTo(Orders.LONG_TOTALS);
    }

    @Test
    void aFileIsKeptFromItsLastUse() {
        String used = store(Orders.CSV);
        String unused = store("unused");
        Instant between = Instant.now();
        submit(ada, "orders: [{file: '%s'}]".formatted(used)).expect(200);

        server.bean(Housekeeper.class).expire(between.plus(Duration.ofDays(7)));

        head(ada, "/files/" + used).expect(200);
        head(ada, "/files/" + unused).expect(404);
    }

    @Test
    void aPrefixTakesEveryObjectInOrder() throws IOException {
        int count = manyObjects();
        IntStream.range(0, count).parallel().forEach(number -> Uncheck.run(() -> put("landing",
                "many/%d/%04d.csv".formatted(number / 1000, number), "item,quantity\nbolt," + number + "\n")));
        put("landing", "many-more.csv", Orders.CSV);

        Reply job = submit(ada, "orders: [{store: landing, prefix: many/}]").expect(200);

        assertThat(ada.get(job.at("/outputs/0/href")).text().lines().skip(1))
                .containsExactlyElementsOf(IntStream.range(0, count).mapToObj(n -> "bolt," + n + "," + 2 * n).toList());
        assertThat(job.at("/inputs/1000/key")).isEqualTo("many/1/1000.csv");
        assertThat(ada.get("/jobs").json().at("/jobs/0/inputs")).hasSize(100);
    }

    @Test
    void anObjectThatChangesAfterSubmissionFailsTheJob() throws IOException {
        String inputs = "orders: [{store: landing, key: changing.csv}]";
        put("landing", "changing.csv", Orders.CSV);
        String job;
        try (Gate ahead = holdTheSlot()) {
            job = ada.post("/jobs", Form.of(Orders.PIPELINE).text("inputs", inputs)).expect(202).location();
            put("landing", "changing.csv", Orders.CSV.replace("12", "13"));
            ahead.open();
        }

        Reply failed = ada.get(job + "?wait=true");
        assertThat(failed.problem(422)).contains("`changing.csv` in the store `landing` has changed");
        assertThat(failed.at("/job/error/code")).isEqualTo("input_changed");
        assertThat(ada.post(job + "/retry?output=totals", new Form().text("inputs", inputs)).text()).contains("13,26");
    }

    @Test
    void aParquetFileTakesFewRequestsAndOnlyItsColumns() throws Exception {
        Path file = directory.resolve("wide.parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:"); Statement sql = duck.createStatement()) {
            sql.execute("""
                    copy (select md5(i::text) as item, sha256(i::text) || sha256((-i)::text) as a, i as quantity,
                        sha256((i * 3)::text) as b from range(102400) t(i))
                    to '%s' (row_group_size 2048, compression uncompressed)""".formatted(file));
        }
        counted = Files.readAllBytes(file);
        Form form = Form.of(Orders.PIPELINE.replaceFirst("type: csv", "type: parquet\n      on_unmapped: drop"));

        Reply job = ada.post("/jobs?wait=true", form.text("inputs", "orders: [{store: counted, key: wide.parquet}]"));

        assertThat(job.expect(200).at("/records/written")).isEqualTo("102400");
        assertThat(ranges).hasSizeBetween(50, 200);
        assertThat(ranges.stream().mapToInt(Integer::intValue).sum()).isLessThan(counted.length / 3);
    }

    @Test
    void deliversWholeOutputsAndOverwritesOnlyIfTold() throws IOException {
        String outputs = "{totals: {store: outbox, key: a/%s.csv, overwrite: %s}, parts: {store: outbox, prefix: a/}}";
        put("outbox", "a/parts_0002.csv", "taken");

        Reply failed = deliver(outputs.formatted("first", false));
        assertThat(failed.problem(422)).contains("`a/parts_0002.csv` exists", "delivered before it: `totals`");
        assertThat(failed.at("/job/error/code")).isEqualTo("delivery_failed");
        assertThat(objects("outbox", "a/"))
                .isEqualTo(Map.of("a/first.csv", Orders.TOTALS, "a/parts_0002.csv", "taken"));
        assertThat(deliver(outputs.formatted("first", false)).problem(422)).contains("delivered before it: nothing");

        Reply job = deliver(outputs.formatted("parts_0002", true).replace("prefix: a/", "prefix: a/b/")).expect(200);
        assertThat(job.at("/outputs/2/key")).isEqualTo("a/b/parts_0002.csv");
        assertThat(objects("outbox", "a/")).hasSize(4).containsEntry("a/parts_0002.csv", Orders.TOTALS)
                .containsEntry("a/b/parts_0002.csv", "item,quantity,total\nnut,5,10\n");

        ada.post("/jobs?wait=true", Orders.form(Orders.PIPELINE, Orders.CSV + "a,b\n")
                .text("outputs", "totals: {store: outbox, key: failed/a.csv}")).problem(422);
        assertThat(objects("outbox", "failed/")).isEmpty();
    }

    @Test
    void anAttemptAfterACrashAcceptsWhatItsJobHasDelivered() throws IOException {
        String job;
        try (Gate stored = server.store().holdStored()) {
            job = ada.post("/jobs", Orders.form().text("outputs", "totals: {store: outbox, key: crash.csv}")).at("/id");
            stored.awaitArrival();
            server.bean(JobTransitions.class).beginDelivery(job);
            put("outbox", "crash.csv", Orders.TOTALS);
        }

        ada.get("/jobs/" + job + "?wait=true").expect(200);
    }

    @Test
    void aJobSaysWhatMadeIt() {
        String april = "item,quantity\nrod,1\n";
        Reply job = ada.post("/jobs?wait=true&label=period:2031-03&label=note:a,b:c", Orders.form(VARIABLES, Orders.CSV)
                .file("orders", "april.csv", april).text("vars", "{day: 2031-03-31, salt: pepper}")).expect(200);

        assertThat(job.text()).doesNotContain("pepper").contains(
                "\"pipelineSha256\":\"" + Sha256.of(VARIABLES) + "\",\"version\":\"0.2.0\",\"owner\":\"ada\"",
                "\"labels\":{\"period\":\"2031-03\",\"note\":\"a,b:c\"},\"retryOf\":null",
                "\"vars\":{\"day\":\"2031-03-31\",\"salt\":null,\"zone\":\"north\"}",
                "{\"source\":\"orders\",\"file\":\"april.csv\",\"bytes\":20,\"sha256\":\"" + Sha256.of(april)
                        + "\",\"records\":1,");
        assertThat(job.at("/outputs/0/file")).isEqualTo("north/totals_2031-03-31.csv");
        assertThat(ada.get(job.at("/inputs/0/href")).text()).isEqualTo(Orders.CSV);
        ada.get(job.location() + "/inputs/3").problem(404);
        bob.get(job.at("/inputs/0/href")).problem(404);

        ada.post("/jobs?wait=true&label=period:2031-04", Orders.form());
        assertThat(ada.get("/jobs?label=note:a,b:c&label=period:2031-03").json().get("jobs").findValuesAsString("id"))
                .containsExactly(job.at("/id"));
        assertThat(ada.get("/jobs?label=note:a,b:c&label=period:2031-04").json().get("jobs")).isEmpty();
        ada.post("/jobs?label=period", Orders.form()).problem(400);
        ada.post("/jobs?" + IntStream.range(0, 17).mapToObj(n -> "label=" + n + ":a").collect(Collectors.joining("&")),
                Orders.form()).problem(400);
    }

    @Test
    void onlyAPublicVariableStandsInAPathAndNoneLeadsOut() {
        assertThat(ada.post("/plans/explain", Form.of(VARIABLES.replace("var:day", "var:salt"))).problem(422))
                .contains("not a public variable");
        assertThat(ada.post("/jobs", Orders.form(VARIABLES, Orders.CSV)
                .text("vars", "{day: 2031-03-31, salt: a, zone: ..}")).problem(422)).contains("climbs out");
    }

    @Test
    void aRetryReplacesWhatIsSentAndReusesTheRest() {
        String pipeline = VARIABLES.replace("type: csv\n      schema", "type: csv\n      glob: '*.csv'\n      schema");
        String first = ada.post("/jobs?wait=true&label=a:1&label=b:1", Form.of(pipeline)
                .file("files", "1.csv", Orders.CSV).file("files", "2.csv", "item,quantity\nrod,many\n")
                .text("vars", "{day: 2031-03-31, salt: a}")).expect(422).location();
        String mended = "item,quantity\nrod,1\n";

        Reply second = ada.post(first + "/retry?wait=true&label=b:2", new Form().file("files", "2.csv", mended));
        assertThat(second.expect(200).text()).contains("\"labels\":{\"a\":\"1\",\"b\":\"2\"}");
        assertThat(first).endsWith(second.at("/retryOf"));
        ada.delete(first).expect(204);

        String retry = second.location() + "/retry?output=totals";
        Form leftEmpty = new Form().text("pipeline", "").text("vars", "").text("inputs", "").text("outputs", "");
        assertThat(ada.post(retry, leftEmpty).text()).isEqualTo(Orders.TOTALS + "rod,1,2\n");
        assertThat(ada.post(retry, new Form().file("files", "3.csv", mended)).text()).endsWith("total\nrod,1,2\n");
        assertThat(ada.post(retry, new Form().file("orders", "x", mended)).text()).endsWith("total\nrod,1,2\n");
        assertThat(ada.post(retry, Form.of(pipeline.replace("* 2", "* 3"))).text()).endsWith("rod,1,3\n");
        assertThat(ada.post(retry, new Form().text("vars", "{day: 2031-04-30, salt: a}")).header("Content-Disposition"))
                .contains("2031-04-30");
        ada.post(retry, new Form().file("files", "2.csv", mended), "Idempotency-Key", "k").expect(200);
        ada.post(retry, new Form().file("files", "2.csv", Orders.CSV), "Idempotency-Key", "k").problem(409);
    }

    @Test
    void aSourceMayBeCalledInputs() {
        Form form = Form.of(Orders.PIPELINE.replace("orders", "inputs")).file("inputs", "a.csv", Orders.CSV);

        assertThat(ada.post("/jobs?output=totals", form).text()).isEqualTo(Orders.TOTALS);
    }

    static List<String> s3Store(String name, Object endpoint, String bucket) {
        return Stream.of("endpoint=" + endpoint, "bucket=" + bucket, "path-style=true", "access-key=" + Servers.S3_KEY,
                "secret-key=" + Servers.S3_KEY).map(setting -> "clinker.stores." + name + ".s3." + setting).toList();
    }

    static Reply submit(Client client, String inputs) {
        return client.post("/jobs?wait=true", Form.of(Orders.PIPELINE).text("inputs", inputs));
    }

    Reply deliver(String outputs) {
        return ada.post("/jobs?wait=true", Orders.form(TWO_OUTPUTS, Orders.CSV).text("outputs", outputs));
    }

    Path largeFile() throws IOException {
        return Files.writeString(directory.resolve("large.csv"), IntStream.range(0, 600_000)
                .mapToObj(number -> "bolt," + number + "\n").collect(Collectors.joining("", "item,quantity\n", "")));
    }

    /** Returns once some of it has been stored. */
    Process startSlowUpload(Client to, Path file) throws IOException {
        String path = "/files/" + idOf(Files.readString(file));
        Process curl = curl(to, path, "-T", file.toString(), "--limit-rate", "2M");
        await().atMost(Duration.ofSeconds(30)).until(() -> head(ada, path).status() == 202);
        return curl;
    }

    /** The offset may move once more, while the server stores the last bytes that reached it. */
    void resume(Path file) throws IOException {
        String id = idOf(Files.readString(file));
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            String offset = head(ada, "/files/" + id).expect(202).header("Upload-Offset");
            return curl(ada, "/files/" + id, "-T", file.toString(), "-C", offset).waitFor() == 0;
        });

        Reply job = submit(ada, "orders: [{file: '%s'}]".formatted(id)).expect(200);
        assertThat(job.at("/inputs/0/records")).isEqualTo("600000");
        assertThat(idOf(ada.get(job.at("/inputs/0/href")).text())).isEqualTo(id);
    }

    private static Process curl(Client client, String path, String... options) throws IOException {
        return new ProcessBuilder(ArrayUtils.insert(0, options, "curl", "--silent", "--fail", "--noproxy", "*",
                "--oauth2-bearer", client.key(), "http://127.0.0.1:" + client.port() + path)).start();
    }

    /** Jobs stay queued until the gate opens. */
    private Gate holdTheSlot() {
        Gate gate = server.store().holdPublishing();
        ada.post("/jobs", Orders.form()).expect(202);
        gate.awaitArrival();
        return gate;
    }

    private String store(String content) {
        ada.send("PUT", "/files/" + idOf(content), content.getBytes(UTF_8)).expect(201);
        return idOf(content);
    }

    private Reply piece(String file, byte[] content, int start, int end) {
        return ada.send("PUT", file, Arrays.copyOfRange(content, start, end), "Content-Range",
                "bytes %d-%d/%d".formatted(start, end - 1, content.length));
    }

    private static Reply head(Client client, String path) {
        return client.send("HEAD", path, new byte[0]);
    }

    private static String idOf(String content) {
        return "sha256:" + Sha256.of(content);
    }

    private void serveRange(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("ETag", "\"1\"");
            String range = exchange.getRequestHeaders().getFirst("Range");
            if (range == null) {
                exchange.getResponseHeaders().set("Content-Length", Integer.toString(counted.length));
                exchange.sendResponseHeaders(200, -1);
                return;
            }
            String[] ends = range.substring("bytes=".length()).split("-");
            int start = Integer.parseInt(ends[0]);
            int length = Integer.parseInt(ends[1]) + 1 - start;
            ranges.add(length);
            exchange.getResponseHeaders().set("Content-Range", range.replace('=', ' ') + "/" + counted.length);
            exchange.sendResponseHeaders(206, length);
            exchange.getResponseBody().write(counted, start, length);
        }
    }
}
