package dev.clinker.service.storage;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The {@code db} part of readiness. Boot's own would wait for as long as the pool and the driver do. */
@Component("dbHealthIndicator")
class DatabaseHealth implements HealthIndicator {
    private static final Duration PATIENCE = Duration.ofMillis(1500);

    private final JdbcClient jdbc;
    private CompletableFuture<?> latest = CompletableFuture.allOf();

    DatabaseHealth(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public Health health() {
        try {
            query().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            return Health.up().build();
        } catch (ExecutionException | TimeoutException noAnswer) {
            return Health.down().build();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return Health.down().build();
        }
    }

    /** Probes share one that is under way, so that they cannot pile up. */
    private synchronized CompletableFuture<?> query() {
        if (latest.isDone()) {
            latest = CompletableFuture.supplyAsync(
                    () -> jdbc.sql("select count(*) from installation").query().singleValue(),
                    Thread::startVirtualThread);
        }
        return latest;
    }
}
