package dev.clinker.service.workbench;

import static dev.clinker.service.workbench.Browser.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.GatedStore;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Uses the pages as a person does, in one real browser. */
class WorkbenchTest {
    private static final Path EXAMPLE = Path.of("examples/order-report").toAbsolutePath();
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String KEY = "made-up-key-0123456789";

    /** Chromium logs every answer that is not a success, every lost one, and leaving a page with unsaved work. */
    private static final String EXPECTED_ANSWER = ".*(status of (401|404|422)|net::ERR_|beforeunload).*";

    @TempDir
    private static Path directory;
    private static Browser browser;

    @BeforeAll
    static void startBrowser() {
        browser = new Browser(directory);
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void consoleIsQuiet() {
        assertThat(browser.complaints()).allMatch(complaint -> complaint.matches(EXPECTED_ANSWER));
    }

    @Test
    void aTypoIsMendedFromItsUnderlineAndThePipelineRun() throws IOException {
        String misspelt = Orders.PIPELINE.replace("quantity * 2", "\"😀\".length() * quantty * 2");
        openWith(misspelt, Orders.CSV);

        eventually(() -> assertThat(browser.text("#problems")).contains("quantty", "did you mean quantity?"));
        eventually(() -> assertThat(browser.find("#editor .underline.error").isDisplayed()).isTrue());
        browser.click("#problems button");
        browser.type("quantity");
        eventually(() -> assertThat(browser.text("#verdict")).isEqualTo("No problems"));
        assertThat(browser.texts("#editor .underline")).isEmpty();

        browser.click("#dry-run");
        browser.click("#graph [aria-label='doubled, transform, reads orders, 2 rows out']");
        assertThat(browser.texts("#node .sample td")).containsExactly("bolt", "12", "24", "nut", "5", "10");
        assertThat(browser.text("#node")).contains("orders.quantity");

        browser.click("#graph [aria-label^=totals]");
        browser.sees("#node-file", Orders.TOTALS.strip());

        browser.click("#explain");
        eventually(() -> assertThat(browser.text("#plan")).contains("DAG nodes: 3"));

        browser.click("#run");
        browser.click("#job-body td a");
        eventually(() -> assertThat(browser.downloaded("totals.csv")).hasContent(Orders.TOTALS));
    }

    @Test
    void eachDroppedFileIsDraftedAndKeepsItsSourceThroughARename() throws IOException {
        openWorkbench();
        browser.choose("#file-chooser", Map.of(
                "export (1).csv", "zip,due\n01234,03/04/2031\n",
                "export [1].csv", "city\nMalmo\n"));
        browser.click("#draft");
        browser.sees("#node .sample", "01234");
        browser.sees("#verdict", "1 to check");

        browser.click("#draft-source");
        browser.sees("#node .sample", "Malmo");
        assertThat(browser.texts("#files .name")).containsExactly("export (1).csv", "export [1].csv");
        browser.sees("#graph", "1 row in");

        browser.selectInEditor("export_1_2");
        browser.type("cities");
        browser.sees("#files li:last-child option:checked", "feed cities");
        browser.click("#dry-run");
        browser.click("#graph [aria-label^='cities, source, 1 row in']");
        browser.sees("#node .sample", "Malmo");
    }

    @Test
    void anExamplesFileGivesWayAndProblemsNameThePagesControls() throws IOException {
        openWorkbench();
        browser.choose("#file-chooser", Map.of("mine.csv", Files.readString(EXAMPLE.resolve("orders.csv"))));
        browser.click("#dry-run");
        browser.sees("#notice", "No source reads mine.csv", "do not send");

        browser.click("#files li:last-child option[value=orders]");
        browser.click("#dry-run");
        browser.sees("#node .sample", "kitchen");
    }

    @Test
    void whatWasTypedOutlivesAReloadAndAnotherPipeline() throws IOException {
        openWith(Orders.PIPELINE.replace("name: order_totals", "{name: mine, vars: {n: {type: int, default: 1}}}"),
                Orders.CSV);
        browser.sees("#node .sample", "bolt");
        browser.selectInEditor("* 2");
        browser.type("* 3", Keys.ENTER, "# typed");
        browser.click(".inputs summary");
        browser.find("#variables").sendKeys("n: 7");
        String typed = browser.pipeline();
        assertThat(typed).contains("* 3\n      # typed");

        browser.reload();
        browser.sees("#files", "orders.csv", "add it again");
        assertThat(browser.pipeline()).isEqualTo(typed);

        browser.find("#examples").sendKeys("customer-tiers");
        browser.sees("#node .sample", "gold");
        browser.reload();
        browser.sees("#node .sample", "gold");
        browser.click("#examples option[value='0']");
        eventually(() -> assertThat(browser.pipeline()).isEqualTo(typed));
        assertThat(browser.find("#variables").getDomProperty("value")).isEqualTo("n: 7");
    }

    @Test
    void aDryRunSaysWhatAJobWouldDoOtherwise() throws IOException {
        openWith(Orders.PIPELINE, "item,quantity\nnut,many\n" + "bolt,1\n".repeat(59));
        browser.sees("#node", "A sample", "first 20 records", "A job would fail");

        browser.click("#sample-note button");
        browser.sees("#graph", "59 rows");
        assertThat(browser.text("#node")).doesNotContain("A sample");
    }

    @Test
    void aFailedJobIsMarkedOnTheGraphAndInTheText() throws IOException {
        openWith(Orders.PIPELINE.replace("quantity * 2", "10 / quantity"), "item,quantity\nbolt,5\nnut,0\n");
        browser.sees("#node .sample", "bolt");
        browser.click("#run");

        browser.sees("#job-status", "failed");
        browser.sees("#graph .failed", "doubled");
        new Actions(browser.driver()).moveToElement(browser.find("#editor .underline.error")).perform();
        browser.sees("body > .ace_tooltip", "zero");
    }

    @Test
    void aBrokenCheckIsMarkedInADryRunAndListedInTheJob() throws IOException {
        String gate = "  - {type: check, name: gate, input: {o: orders},"
                + " config: {rules: [{name: once, unique: [o.item]}]}}\n";
        openWith(Orders.PIPELINE + gate, "item,quantity\nbolt,1\nbolt,2\n");
        browser.sees("#graph .failed", "gate");

        browser.click("#run");
        browser.sees("#job [aria-label=Checks]", "once", "failed", "bolt");
    }

    @Test
    void aLateAnswerIsNotShownUnderAnotherJob() {
        Client client = TestServer.shared().client();
        String withRejects = submit(client, Orders.LENIENT, "item,quantity\nnut,many\n", "");
        String clean = submit(client, Orders.PIPELINE, Orders.CSV, "");
        openWorkbench();
        browser.holdAnswers("/rejects$");
        browser.driver().executeScript("location.hash = arguments[0]", "job=" + withRejects);
        browser.awaitHeldAnswer();

        browser.driver().executeScript("location.hash = arguments[0]", "job=" + clean);
        browser.sees("#job-details", clean);
        browser.releaseAnswers();
        assertThat(browser.text("#job-rejects")).isEmpty();

        browser.driver().navigate().back();
        browser.sees("#job-rejects", "many");
        browser.click("#dry-run");
        browser.sees("#node .sample", "revenue");
        browser.click("#job-tab");
        browser.sees("#job-rejects", "many");
    }

    @Test
    void aJobWhoseAnswersNeverComeIsUnknownAndCanStillBeCancelled() throws IOException {
        openWith(Orders.PIPELINE, Orders.LONG_CSV);
        browser.sees("#graph", "20 rows");

        try (GatedStore.Gate gate = TestServer.shared().store().holdEndlessReading()) {
            browser.click("#run");
            gate.open();
            browser.sees("#job-status", "running");
            browser.neverAnswer("^/jobs");
            browser.click("#cancel");
            browser.sees("#job", "unknown", "last seen running");
            browser.sees("#notice", "The server did not answer");
            browser.click("#history-tab");
            browser.sees("#history-notice", "may be out of date");

            browser.answerAgain();
            browser.click("#job-tab");
            browser.sees("#job-status", "running");
            browser.click("#cancel");
            browser.sees("#job-status", "cancelled");
        }
    }

    @Test
    void aDryRunWhoseAnswerNeverComesSaysSoUntilAnEditGivesItUp() {
        openWorkbench();
        browser.neverAnswer("^/plans/preview");
        browser.click("#dry-run");
        browser.sees("#waiting", "has not answered yet");

        browser.answerAgain();
        browser.selectInEditor("nodes:");
        browser.type(Keys.END, " ");
        eventually(() -> assertThat(browser.text("#waiting")).isEmpty());
        browser.click("#dry-run");
        browser.sees("#node .sample", "revenue");
    }

    @Test
    void aJobIsUnknownWhileItsServerIsDownAndThenFollowedToItsEnd(@TempDir Path data) throws IOException {
        int port;
        try (TestServer server = new TestServer(data)) {
            port = server.client().port();
            browser.openWorkbench(port);
            browser.choose("#file-chooser", Map.of("pipeline.yaml", Orders.PIPELINE, "orders.csv", Orders.LONG_CSV));
            browser.sees("#graph", "20 rows");
            server.store().holdEndlessReading().open();
            browser.click("#run");
            browser.sees("#job-status", "running");
            browser.reload();
            browser.sees("#job-status", "running");
        }
        // A server that stops queues its jobs again, and may still answer once after that.
        eventually(() -> assertThat(browser.text("#job"))
                .contains("unknown")
                .containsAnyOf("last seen running", "last seen queued"));

        try (TestServer server = new TestServer(data, "server.port=" + port)) {
            browser.sees("#job-status", "succeeded");
            server.client().delete("/jobs/" + server.client().get("/jobs").at("/jobs/0/id")).expect(204);
            browser.click("#job-body td a");
            browser.sees("#notice", "totals.csv was not downloaded");
        }
    }

    @Test
    void anUploadShowsItsBytesAndWarnsOfLeaving() throws IOException {
        openWith(Orders.PIPELINE, Orders.LONG_CSV);
        browser.sees("#graph", "20 rows");
        assertThat(browser.warnsOfLeaving()).isFalse();

        try (GatedStore.Gate gate = TestServer.shared().store().holdUploaded()) {
            browser.click("#run");
            gate.awaitArrival();
            browser.sees("#job-facts", "KB sent");
            assertThat(browser.warnsOfLeaving()).isTrue();
        }
        browser.sees("#job-status", "succeeded");
    }

    @Test
    void theHistoryIsFilteredAndPagedAndItsJobsOpenedRepeatedAndDeleted() {
        Client client = TestServer.shared().client();
        String pipeline = Orders.PIPELINE.replace("order_totals", "nightly");
        String oldest = submit(client, pipeline, Orders.CSV, "&label=night:first");
        for (int night = 0; night < 20; night++) {
            submit(client, pipeline, Orders.CSV, "");
        }
        openWorkbench();
        browser.click("#history-tab");
        browser.find("#history [name=pipeline]").sendKeys("nightly", Keys.ENTER);
        browser.click("#older");
        eventually(
                () -> assertThat(browser.texts("#jobs tbody tr")).singleElement().asString().contains("night:first"));

        browser.click("#jobs a");
        browser.sees("#job-details", oldest, "march.csv");
        browser.click("#open-pipeline");
        browser.sees("#counts-caption", "Job " + oldest.substring(0, 8));
        assertThat(browser.pipeline()).isEqualTo(pipeline);
        assertThat(browser.texts("#files .name")).containsExactly("march.csv");

        browser.click("#run-again");
        browser.sees("#job-details", "Repeats");
        browser.click("#delete-job");
        browser.driver().switchTo().alert().accept();
        eventually(() -> assertThat(client.get("/jobs?label=night:first").json().get("jobs")).hasSize(1));
    }

    @Test
    void namesAndValuesStayExactText() throws IOException {
        String pipeline = Orders.LENIENT.replace("doubled", "'" + MARKUP + "'");
        openWith(pipeline, "item,quantity,<b>x</b>\n" + MARKUP + ",4503599627370497,\nbig,9223372036854775807,<hr>\n");

        browser.click("#graph [aria-label^='" + MARKUP + "'][aria-label$='1 rejected']");
        assertThat(browser.text("#graph")).contains("<img src=x onerror=");
        assertThat(browser.text("#node .sample")).contains(MARKUP, "<b>x</b>", "9007199254740994");

        browser.click("#run");
        browser.sees("#job-status", "succeeded with rejects");
        browser.sees("#job-rejects", "This job rejected 1 record", "row 2, line 3", MARKUP);
        browser.click("#job-rejects summary");
        assertThat(browser.text("#job-rejects details")).contains("9223372036854775807", "<hr>");
        assertThat(browser.texts("main :is(img, b, hr)")).isEmpty();
    }

    @Test
    void theCurlCommandWritesThePagesRowsAndRunsNoneOfItsNames() throws Exception {
        String name = "it's $(touch ran) `touch ran`;type=a,b\\.csv";
        String pipeline = Orders.PIPELINE.replace("name: order_totals", "{name: curled, vars: {note: {type: string}}}");
        openWorkbench();
        browser.choose("#file-chooser", Map.of("pipeline.yaml", pipeline, name, Orders.CSV));
        browser.click("#files option[value=orders]");
        browser.click(".inputs summary");
        browser.find("#variables").sendKeys("note: |\n  '; touch ran; '");
        browser.click("#copy-curl");
        browser.sees("#curl", "curl");

        ProcessBuilder shell = new ProcessBuilder("bash", "-c", browser.text("#curl")).directory(directory.toFile());
        shell.environment().put("no_proxy", "*");
        assertThat(shell.start().waitFor()).isZero();
        assertThat(directory.resolve("outputs/out/totals.csv")).hasContent(Orders.TOTALS);
        assertThat(directory.resolve("ran")).doesNotExist();

        Files.writeString(directory.resolve(name), "item,quantity\nnut,many\n");
        Process failing = shell.start();
        assertThat(new String(failing.getErrorStream().readAllBytes(), UTF_8)).contains("many");
        assertThat(failing.waitFor()).isNotZero();
    }

    @Test
    void aRunningJobIsCancelledAndListed() throws IOException {
        openWith(Orders.PIPELINE.replace("order_totals", "cut_short"), Orders.LONG_CSV);
        eventually(() -> assertThat(browser.text("#graph")).contains("20 rows"));

        try (GatedStore.Gate gate = TestServer.shared().store().holdEndlessReading()) {
            browser.click("#run");
            gate.open();
            eventually(() -> assertThat(browser.text("#job-status")).isEqualTo("running"));
            assertThat(browser.find("#progress").isDisplayed()).isTrue();
            browser.click("#cancel");
            eventually(() -> assertThat(browser.text("#job-status")).isEqualTo("cancelled"));
        }
        browser.click("#history-tab");
        eventually(() -> assertThat(browser.text("#jobs tbody tr")).contains("cut_short", "cancelled"));
    }

    @Test
    void aNodeIsWrittenFromCompletions() throws IOException {
        String unfinished = Orders.PIPELINE.replace("  - type: output", "  - NEXT\n  - type: output");
        openWith(unfinished.replace("input: doubled", "input: UPSTREAM"), Orders.CSV);
        browser.sees("#verdict", "error");
        assertThat(browser.find("#problems .manual").getDomAttribute("href")).contains("diagnostics.md#row-");
        complete("UPSTREAM", "doub", "doubled");
        complete("path: out/totals.csv", "include_hea", "include_header");
        browser.type("fal");
        accept("false");
        complete("NEXT", "aggre", "aggregate");
        browser.sees("#graph", "doubled", "aggregate");

        complete("count(*)", "count_d", "count_distinct(e)");
        browser.type("ite");
        accept("item");
        browser.type(".uppe");
        accept("upper()");
        assertThat(browser.pipeline()).contains("count_distinct(item.upper())", "include_header: false");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hl7-lab-results       | messages    | MSH    | MSH-10
            x12-order-lines       | orders      | N4     | N1[ST]/N401
            edifact-order-to-json | interchange | DTM    | DTM[137]01-2
            mt940-to-ledger       | entries     | :28C:  | 28C
            """)
    void choosingAnItemOfAMessageAddsAColumnThatReadsIt(String example, String source, String segment, String path) {
        openWorkbench();
        browser.find("#examples").sendKeys(example);
        browser.click("#graph [aria-label^='" + source + ", source'][aria-label$=out]");
        browser.sees("#node-file", segment);
        browser.driver().executeScript("document.querySelectorAll('.segments details').forEach((s) => s.open = true)");
        String item = "#node-file [data-path='" + path + "']";
        browser.click(item);

        String value = browser.text(item + " :last-child");
        eventually(() -> assertThat(browser.pipeline()).contains("type: string, path: \"" + path + "\"}"));
        eventually(() -> assertThat(browser.text("#node .sample td:last-child")).isEqualTo(value));
    }

    @Test
    void theNodesThatTheCompilerAddsAreDrawn() {
        openWorkbench();
        browser.find("#examples").sendKeys("hl7-deidentify");

        browser.sees("#graph [aria-label^='masked, output']", "row");
        assertThat(browser.text("#notice")).isEmpty();
    }

    @Test
    void theKeyboardLeavesTheEditorAndReachesTheNodes() {
        openWorkbench();
        browser.click("#editor");
        // After a click the editor takes the focus once more, from a timer, which a driver's keys can overtake.
        browser.driver().executeAsyncScript("setTimeout(arguments[0])");
        browser.type(Keys.ESCAPE, Keys.TAB);
        assertThat(browser.focused().getDomAttribute("id")).isEqualTo("add-files");

        browser.find("#run").sendKeys(Keys.TAB, Keys.TAB, Keys.ENTER);
        assertThat(browser.focused().getAccessibleName()).isEqualTo("products, source, 5 rows out");
        assertThat(browser.text("#node .sample")).contains("valid_from");
    }

    @Test
    void theKeyIsAskedForAndSentAndItsJobsLeaveWithIt(@TempDir Path data) {
        try (TestServer server = new TestServer(data, "clinker.security.api-keys.ada=" + KEY)) {
            browser.open(server.client().port(), "/");
            eventually(() -> assertThat(browser.focused().getAccessibleName()).isEqualTo("API key or token"));
            browser.type("not-the-key", Keys.ENTER);
            eventually(() -> assertThat(browser.text("#key-reason")).contains("did not accept"));
            browser.type(KEY, Keys.ENTER);

            browser.sees("#node .sample", "revenue");
            browser.click("#run");
            browser.click("#job-body td a");
            eventually(() -> assertThat(browser.downloaded("report.csv"))
                    .hasSameTextualContentAs(EXAMPLE.resolve("expected/report.csv")));
            browser.click("#copy-curl");
            eventually(() -> assertThat(browser.text("#curl")).contains("$CLINKER_KEY").doesNotContain(KEY));
            browser.click("#curl-dialog .primary");

            browser.click("#history-tab");
            browser.sees("#jobs", "order_report", "ada");
            browser.click("#change-key");
            browser.click("#key-dialog [value=none]");
            eventually(() -> assertThat(browser.find(".results").getDomProperty("textContent"))
                    .doesNotContain("report.csv", "ada"));
        }
    }

    @Test
    void swaggerSubmitsAJobWithTwoFiles() throws IOException {
        Client client = TestServer.shared().client();
        String files = "tr[data-property-name=files] ";
        browser.open(client.port(), "/swagger-ui.html");
        browser.click(".opblock-post [data-path='/jobs']");
        eventually(() -> browser.find("tr[data-param-name=output] input").sendKeys("report"));
        browser.find("tr[data-property-name=pipeline] input").sendKeys(EXAMPLE.resolve("pipeline.yaml").toString());
        for (String name : new String[]{"orders.csv", "products.csv"}) {
            browser.click(files + ".json-schema-form-item-add");
            String path = EXAMPLE.resolve(name).toString();
            browser.find(files + ".json-schema-form-item:last-of-type input").sendKeys(path);
        }
        browser.click("button.execute");

        eventually(() -> assertThat(browser.text(".live-responses-table tbody .response-col_status")).isEqualTo("200"));
        String report = client.get("/jobs?pipeline=order_report").at("/jobs/0/outputs/0/href");
        assertThat(client.get(report).text()).isEqualTo(Files.readString(EXAMPLE.resolve("expected/report.csv")));
        // Swagger UI warns whenever it falls back on its general field for a string.
        assertThat(browser.complaints()).allMatch(complaint -> complaint.contains("JsonSchema_string_binary"));
    }

    @Test
    void swaggerSendsAFileOfAnyNameToASourceAndSavesTheOutputsBytes() throws IOException {
        browser.open(TestServer.shared().client().port(), "/swagger-ui.html");
        browser.click(".opblock-post [data-path='/jobs']");
        eventually(() -> browser.find("tr[data-param-name=output] input").sendKeys("totals"));
        String pipeline = Orders.PIPELINE.replace("totals.csv", "latin.csv")
                + "      options: {encoding: windows-1252}\n";
        browser.choose("tr[data-property-name=pipeline] input", Map.of("pipeline.yaml", pipeline));
        browser.choose("tr[data-property-name=orders] input", Map.of("export (2).csv", "item,quantity\nMalmö,1\n"));
        browser.click("button.execute");
        browser.click(".live-responses-table a[download]");

        eventually(() -> assertThat(browser.downloaded("latin.csv"))
                .hasBinaryContent("item,quantity,total\nMalmö,1,2\n".getBytes(ISO_8859_1)));
        assertThat(browser.complaints()).allMatch(complaint -> complaint.contains("JsonSchema_string_binary"));
    }

    /** Gives the id of the job, which has ended. */
    private static String submit(Client client, String pipeline, String orders, String query) {
        return client.post("/jobs?wait=true&rejects=allow" + query, Orders.form(pipeline, orders)).at("/id");
    }

    private static void complete(String replaced, String typed, String suggestion) {
        browser.selectInEditor(replaced);
        browser.type(typed);
        accept(suggestion);
    }

    private static void accept(String firstSuggestion) {
        eventually(() -> assertThat(browser.text(".ace_autocomplete .ace_line").replace("\n", ""))
                .startsWith(firstSuggestion));
        browser.type(Keys.DOWN, Keys.ENTER);
    }

    private static void openWorkbench() {
        browser.openWorkbench(TestServer.shared().client().port());
    }

    private static void openWith(String pipeline, String orders) throws IOException {
        openWorkbench();
        browser.choose("#file-chooser", Map.of("pipeline.yaml", pipeline, "orders.csv", orders));
    }
}
