package dev.clinker.service.reference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

/** A lone server, whose stores are directories. */
class EmbeddedReferencesTest extends ReferencesTest {

    @Override
    List<String> installation() throws IOException {
        return List.of("clinker.stores.landing.directory=" + Files.createDirectory(directory.resolve("landing")),
                "clinker.stores.outbox.directory=" + Files.createDirectory(directory.resolve("outbox")));
    }

    @Override
    int manyObjects() {
        return 2500;
    }

    @Override
    void put(String store, String key, String content) throws IOException {
        Path file = directory.resolve(store).resolve(key);
        Files.createDirectories(file.getParent());
        Files.writeString(file, content);
    }

    @Override
    Map<String, String> objects(String store, String prefix) throws IOException {
        Path root = directory.resolve(store);
        assertThat(root.toFile().list()).noneMatch(name -> name.startsWith("."));
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> root.relativize(file).toString().startsWith(prefix))
                    .collect(Collectors.toMap(file -> root.relativize(file).toString(),
                            file -> Uncheck.get(() -> Files.readString(file))));
        }
    }

    @Test
    void theFilesThatAreReferredToAreBounded() throws IOException {
        put("landing", "again.csv", Orders.CSV);

        assertThat(submit(ada, "orders:" + "\n- {store: landing, prefix: again}".repeat(2601)).problem(413))
                .contains("`clinker.limits.files`");
    }

    @Test
    void aZipInAStoreIsOneInput() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(directory.resolve("landing/two.zip")))) {
            for (String name : List.of("a.csv", "b.csv")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(Orders.CSV.getBytes(UTF_8));
            }
        }

        Reply job = submit(ada, "orders: [{store: landing, key: two.zip}]").expect(200);

        assertThat(job.json().get("inputs").findValuesAsString("records")).containsExactly("4");
    }

    @Test
    void aLinkMayNotLeadOutOfTheStore() throws IOException {
        put("outside", "orders.csv", Orders.CSV);
        put("landing", "links/real.csv", Orders.CSV);
        Path outside = directory.resolve("outside");
        Files.createSymbolicLink(directory.resolve("landing/links/inside.csv"), Path.of("real.csv"));
        Files.createSymbolicLink(directory.resolve("landing/links/out.csv"), outside.resolve("orders.csv"));
        Files.createSymbolicLink(directory.resolve("landing/out"), outside);
        Files.createSymbolicLink(directory.resolve("outbox/out"), outside);

        submit(ada, "orders: [{store: landing, key: links/inside.csv}]").expect(200);
        for (String place : List.of("key: links/out.csv", "key: out/orders.csv", "prefix: out/", "prefix: ou",
                "prefix: links/")) {
            submit(ada, "orders: [{store: landing, " + place + "}]").problem(422);
        }
        assertThat(ada.get("/jobs").json().get("jobs")).hasSize(1);
        assertThat(deliver("totals: {store: outbox, key: out/new/a.csv}").problem(422)).contains("leads out");
        assertThat(outside.toFile().list()).containsExactly("orders.csv");
    }
}
