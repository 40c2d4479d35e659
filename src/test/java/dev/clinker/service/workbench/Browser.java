package dev.clinker.service.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clinker.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The Chromium on the {@code PATH}, which can reach nothing but this machine. Elements go by CSS selectors. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final ChromeDriver driver;
    private final Path directory;

    /**
     * Skips the tests if there is no browser.
     *
     * @param directory for what it uploads and downloads
     */
    Browser(Path directory) {
        Optional<File> chromium = Programs.onPath("chromium");
        Optional<File> chromedriver = Programs.onPath("chromedriver");
        assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "chromium and chromedriver are on the PATH");
        this.directory = directory;
        this.driver = new ChromeDriver(
                new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.get()).build(),
                options(chromium.get(), directory.resolve("downloads")));
        driver.manage().window().setSize(new Dimension(1440, 900));
    }

    ChromeDriver driver() {
        return driver;
    }

    /** As in a new tab: with nothing stored, and no key. */
    void open(int port, String path) {
        driver.get("http://127.0.0.1:" + port + "/workbench/icon.svg");
        driver.executeScript("sessionStorage.clear()");
        driver.get("http://127.0.0.1:" + port + path);
    }

    void reload() {
        driver.navigate().refresh();
    }

    /** Opens the workbench, and waits for the rows of its first example. */
    void openWorkbench(int port) {
        open(port, "/");
        sees("#node .sample", "revenue");
    }

    /** Waits until the element shows all of these. */
    void sees(String selector, String... words) {
        eventually(() -> assertThat(text(selector)).contains(words));
    }

    String pipeline() {
        return (String) driver.executeScript("return ace.edit('editor').getValue()");
    }

    /** Selects the first place where the editor has this text, so that typing replaces it. */
    void selectInEditor(String text) {
        driver.executeScript("""
                const editor = ace.edit('editor');
                editor.gotoLine(1, 0);
                editor.find(arguments[0]);
                editor.focus();""", text);
    }

    /** Keeps back the answers to the page's requests for addresses that match, until {@link #releaseAnswers}. */
    void holdAnswers(String regex) {
        driver.executeScript("""
                const [pattern, fetchAsItIs] = [new RegExp(arguments[0]), window.fetch];
                const released = new Promise((release) => (window.releaseAnswers = release));
                window.held = 0;
                window.fetch = async (path, options) => {
                  const response = await fetchAsItIs(path, options);
                  if (pattern.test(path)) {
                    window.held++;
                    await released;
                  }
                  return response;
                };""", regex);
    }

    /** Leaves the page's requests for addresses that match unanswered for good, until {@link #answerAgain}. */
    void neverAnswer(String regex) {
        driver.executeScript("""
                const [pattern, fetchAsItIs] = [new RegExp(arguments[0]), window.fetch];
                window.answerAgain = () => (window.fetch = fetchAsItIs);
                window.fetch = (path, options) => !pattern.test(path) ? fetchAsItIs(path, options)
                  : new Promise((_, fail) => (options.signal.onabort = () => fail(options.signal.reason)));""", regex);
    }

    /** Only later requests are answered. */
    void answerAgain() {
        driver.executeScript("window.answerAgain()");
    }

    void awaitHeldAnswer() {
        eventually(() -> assertThat((Long) driver.executeScript("return window.held")).isPositive());
    }

    /** Returns once the page has had a round trip's time to act on them. */
    void releaseAnswers() {
        driver.executeAsyncScript("window.releaseAnswers(); fetch('/workbench/icon.svg').then(() => arguments[0]())");
    }

    /** Whether leaving the page now would be questioned. The driver itself dismisses that question unseen. */
    boolean warnsOfLeaving() {
        return (Boolean) driver.executeScript("return !dispatchEvent(new Event('beforeunload', {cancelable: true}))");
    }

    /** Waits until the assertions hold. The page may replace an element at any time, which only means: try again. */
    static void eventually(ThrowingRunnable assertions) {
        Awaitility.await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50))
                .pollInSameThread().ignoreExceptionsInstanceOf(WebDriverException.class).untilAsserted(assertions);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** As it is seen, so empty if it is hidden. */
    String text(String selector) {
        return find(selector).getText();
    }

    List<String> texts(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream().map(WebElement::getText).toList();
    }

    void click(String selector) {
        eventually(() -> find(selector).click());
    }

    /** Into whatever has the focus. */
    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** Gives a file input these contents, by name. */
    void choose(String selector, Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(directory.resolve(file.getKey()), file.getValue());
        }
        String paths = files.keySet().stream()
                .sorted()
                .map(name -> directory.resolve(name).toString())
                .collect(Collectors.joining("\n"));
        eventually(() -> find(selector).sendKeys(paths));
    }

    Path downloaded(String name) {
        return directory.resolve("downloads").resolve(name);
    }

    /** The console's warnings and errors since the last call, violations of the content security policy among them. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static ChromeOptions options(File chromium, Path downloads) {
        ChromeOptions options = new ChromeOptions().setBinary(chromium).addArguments(
                "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root with its sandbox.
            options.addArguments("--no-sandbox");
        }
        options.setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        return options;
    }
}
