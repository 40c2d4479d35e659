package dev.clinker.service.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.storage.Database;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class EmbeddedSharingTest extends SharingTest {
    @Override
    List<String> installation() {
        return List.of();
    }

    @Override
    BooleanSupplier plant(String name) throws IOException {
        Path file = server.dataDirectory().resolve("files").resolve(name);
        Files.createDirectories(file.getParent());
        Files.createFile(file);
        return () -> Files.exists(file);
    }

    @Test
    void theDatabasesSizeFollowsTheJobsThatAreKept() {
        int jobs = 200;
        expireAll();
        long empty = databaseBytes();
        for (int job = 0; job < jobs; job++) {
            ada.post("/jobs?wait=true", Orders.form()).expect(200);
        }

        server.bean(Database.class).shrink();
        assertThat((databaseBytes() - empty) / jobs).isBetween(500L, 4000L);
        expireAll();
        assertThat(databaseBytes()).isEqualTo(empty);
    }

    /** SQLite fails at its cap on pages just as it does on a full disk. */
    @Test
    void theServiceRecoversFromAFullDatabase() {
        Form many = Form.of(Orders.PIPELINE);
        IntStream.range(0, 300).forEach(number -> many.file("orders", "x".repeat(200) + number, Orders.CSV));
        JdbcTemplate database = server.bean(JdbcTemplate.class);

        database.execute("pragma max_page_count = 1");
        Reply refusal = ada.post("/jobs", many);
        database.execute("pragma max_page_count = 1000000");

        refusal.problem(503);
        ada.post("/jobs?wait=true", many).expect(200);
        assertThat(ada.get("/jobs").json().at("/jobs")).hasSize(1);
        Uncheck.run(() -> server.bean(Housekeeper.class).sweep(Instant.now().plus(Duration.ofDays(2))));
    }

    private long databaseBytes() {
        return FileUtils.sizeOfDirectory(server.dataDirectory().resolve("database").toFile());
    }
}
