package dev.clinker.service.job.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.service.storage.Sha256;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.GatedStore;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DownloadsTest {
    private final TestServer server = TestServer.shared();
    private final Client client = server.client();

    @ParameterizedTest
    @ValueSource(strings = {"totals", "out/totals.csv", "out%2Ftotals.csv"})
    void findsAnOutputByNameOrPath(String name) {
        Reply job = client.post("/jobs?wait=true", Orders.form());
        String sha256 = HexFormat.of().formatHex(Sha256.start().digest(Orders.TOTALS.getBytes(UTF_8)));

        Reply output = client.get(job.location() + "/outputs/" + name).expect(200);

        assertThat(output.text()).isEqualTo(Orders.TOTALS);
        assertThat(output.header("Content-Type")).startsWith("text/csv");
        assertThat(output.header("Content-Length")).isEqualTo(job.at("/outputs/0/bytes"));
        assertThat(output.header("Content-Disposition")).isEqualTo("attachment; filename=\"totals.csv\"");
        assertThat(output.header("ETag")).isEqualTo('"' + sha256 + '"');
        assertThat(job.at("/outputs/0/sha256")).isEqualTo(sha256);
        assertThat(client.get(job.location() + "/outputs/totls").problem(404)).contains("did you mean `totals`?");
    }

    @Test
    void listsTheControlNumbersOfEachBuiltFile() {
        String pipeline = Orders.PIPELINE.replace("type: csv\n      path: out/totals.csv", """
                type: x12
                      options: {record: message, set_type: "846"}
                      split: {max_records: 1}
                      set:
                        envelope: {ISA06: "'A'", ISA08: "'B'", ISA13: "41", GS01: "'IB'", GS06: "7", GS08: "'004010'"}
                        header: {LIN03: item}""");

        Reply job = client.post("/jobs?wait=true", Form.of(pipeline).file("orders", "orders.csv", Orders.CSV));

        assertThat(job.json().at("/outputs/1/control"))
                .hasToString("{\"first\":42,\"last\":42,\"groups\":{\"first\":8,\"last\":8}}");
    }

    @Test
    void resumesAndRevalidates() {
        String output = client.post("/jobs?wait=true", Orders.form()).at("/outputs/0/href");
        String etag = client.get(output).header("ETag");

        Reply rest = client.get(output, "Range", "bytes=20-", "If-Range", etag).expect(206);

        assertThat(rest.text()).isEqualTo(Orders.TOTALS.substring(20));
        assertThat(rest.header("Content-Range")).isEqualTo("bytes 20-39/40");
        assertThat(client.get(output, "Range", "bytes=-3").expect(206).text()).isEqualTo("10\n");
        client.get(output, "Range", "bytes=20-", "If-Range", "\"other\"").expect(200);
        client.get(output, "Range", "bytes=40-").problem(416);
        client.get(output, "If-None-Match", etag).expect(304);
    }

    @Test
    void streamsWhileTheJobRunsAndEndsWithIt() throws IOException {
        try (GatedStore.Gate gate = server.store().holdPublishing()) {
            String job = client.post("/jobs", Orders.longForm()).location();
            InputStream output = client.stream(job + "/outputs/totals").body();

            assertThat(output.readNBytes(Orders.LONG_TOTALS.length())).asString(UTF_8).isEqualTo(Orders.LONG_TOTALS);
            gate.open();
            assertThat(output.readAllBytes()).isEmpty();
            assertThat(client.get(job).at("/status")).isEqualTo("succeeded");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fails", "is cancelled", "is deleted"})
    void breaksTheStreamIfTheJob(String fate) throws IOException {
        try (GatedStore.Gate gate = server.store().holdPublishing()) {
            String job = client.post("/jobs", Orders.form()).location();
            InputStream output = client.stream(job + "/outputs/totals").body();
            output.readNBytes(Orders.TOTALS.length());
            gate.awaitArrival();

            switch (fate) {
                case "is cancelled" -> client.post(job + "/cancel").expect(202);
                case "is deleted" -> client.delete(job).expect(204);
                default -> gate.fail();
            }
            gate.open();

            assertThatIOException().isThrownBy(output::readAllBytes);
        }
    }

    @Test
    void neverStreamsToHttp10() {
        try (GatedStore.Gate gate = server.store().holdPublishing()) {
            String job = client.post("/jobs", Orders.form()).location();
            CompletableFuture<String> held = CompletableFuture
                    .supplyAsync(() -> client.raw("GET " + job + "/outputs/totals HTTP/1.0"));
            gate.awaitArrival();
            client.get(job + "?wait=100ms").problem(503);
            gate.fail();

            assertThat(held.join()).startsWith("HTTP/1.1 409").doesNotContain("bolt");
            assertThat(client.get(job).at("/error/code")).isEqualTo("storage_failure");
        }
    }

    @Test
    void givesHttp10ALengthAlsoForAZip() {
        String job = client.post("/jobs?wait=true", Orders.form()).location();
        int length = client.get(job + "/outputs.zip").body().length;

        assertThat(client.raw("GET " + job + "/outputs.zip HTTP/1.0")).contains("Content-Length: " + length);
    }

    @Test
    void breaksAZipWhoseStoreFailsMidway() {
        // Enough small files for the answer to have begun when the large one cannot be opened.
        String csv = "item,quantity\n" + "bolt,1\n".repeat(300) + "x".repeat(GatedStore.DATA_BYTES) + ",1\n";
        String job = client.post("/jobs?wait=true", Orders.form(Orders.SPLIT, csv)).expect(200).location();

        try (GatedStore.Gate gate = server.store().holdReading()) {
            gate.fail();

            assertThatThrownBy(() -> client.get(job + "/outputs.zip")).isInstanceOf(UncheckedIOException.class);
        }
    }

    @Test
    void aSplitOutputIsAZipOfItsFiles() throws IOException {
        Reply zip = client.post("/jobs?output=totals", Orders.form(Orders.SPLIT, Orders.CSV)).expect(200);
        Reply job = client.get(zip.location());

        assertThat(unzip(zip)).containsExactly(
                Map.entry("out/totals_0001.csv", "item,quantity,total\nbolt,12,24\n"),
                Map.entry("out/totals_0002.csv", "item,quantity,total\nnut,5,10\n"));
        assertThat(unzip(client.get(zip.location() + "/outputs.zip"))).isEqualTo(unzip(zip));
        assertThat(client.get(job.at("/outputs/1/href")).text()).endsWith("nut,5,10\n");
    }

    @Test
    void eachSheetsNameDownloadsTheOneWorkbook() throws IOException {
        Form form = Form.of("""
                pipeline: {name: close}
                nodes:
                  - {type: source, name: s, config: {type: csv, schema: [{name: n, type: int}]}}
                  - {type: output, name: a, input: s, config: {type: xlsx, path: c.xlsx, options: {sheet: A}}}
                  - {type: output, name: b, input: s, config: {type: xlsx, path: c.xlsx, options: {sheet: B}}}
                """).file("s", "s.csv", "n\n1\n");
        String job = client.post("/jobs", form).location();

        Reply book = client.get(job + "/outputs/a").expect(200);

        assertThat(unzip(book)).containsKeys("xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml");
        assertThat(client.get(job + "/outputs/b").body()).isEqualTo(book.body());
        assertThat(client.get(job + "/outputs/c.xlsx").body()).isEqualTo(book.body());
        assertThat(client.get(job).at("/outputs/1/sha256")).isEqualTo(client.get(job).at("/outputs/0/sha256"));
        assertThat(unzip(client.get(job + "/outputs.zip"))).containsOnlyKeys("c.xlsx");
    }

    @Test
    void rejectsComeAsJsonLinesOrFormulaSafeCsv() {
        Reply job = client.post("/jobs?wait=true&rejects=allow", Orders.form(Orders.LENIENT, Orders.CSV + "a,=1+1\n"));

        assertThat(client.get(job.location() + "/rejects").expect(200).at("/value")).isEqualTo("=1+1");
        assertThat(client.get(job.location() + "/rejects?format=csv").expect(200).text())
                .startsWith("node,category,message,file,row,line,field,value,record\norders,type_coercion_failure,")
                .contains(",march.csv,3,4,quantity,'=1+1,\"{");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ../a/b.csv   | filename="b.csv"
            a\\b.csv     | filename="b.csv"
            a";x=".csv   | filename="a__x=_.csv"
            .profile     | filename="_profile"
            größe.csv    | filename*=UTF-8''gr%C3%B6%C3%9Fe.csv
            """)
    void namesADownloadSafely(String label, String expected) {
        assertThat(Transfers.disposition(label)).startsWith("attachment;").endsWith(expected);
    }

    private static Map<String, String> unzip(Reply reply) throws IOException {
        Map<String, String> files = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(reply.body()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        return files;
    }
}
