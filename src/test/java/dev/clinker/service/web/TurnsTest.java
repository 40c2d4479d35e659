package dev.clinker.service.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private final Turns turns = new Turns(1, Duration.ZERO, "busy");

    @Test
    void aRequestThatWaitsTooLongIsToldToComeBack() throws IOException {
        turns.take("ada", () -> assertThatThrownBy(() -> turns.takeOrRefuse("ada", () -> "second"))
                .hasMessageStartingWith("503"));

        assertThat(turns.takeOrRefuse("ada", () -> "third")).isEqualTo("third");
    }

    @Test
    void oneOwnersCrowdDoesNotGoBeforeAnotherOwner() throws Exception {
        List<String> order = new CopyOnWriteArrayList<>();
        List<Thread> waiting = new ArrayList<>();
        turns.take("ada", () -> {
            for (String owner : List.of("ada", "ada", "bob")) {
                Thread thread = Thread.ofPlatform()
                        .start(() -> Uncheck.get(() -> turns.take(owner, () -> order.add(owner))));
                await().until(() -> thread.getState() == Thread.State.WAITING);
                waiting.add(thread);
            }
            return waiting;
        });
        for (Thread thread : waiting) {
            thread.join();
        }

        assertThat(order).containsExactly("bob", "ada", "ada");
    }

    @Test
    void aFailureArrivesAsItWasThrownAndFreesTheTurn() throws IOException {
        IOException failure = new NoSuchFileException("gone");

        assertThatThrownBy(() -> turns.takeOrRefuse("ada", () -> {
            throw failure;
        })).isSameAs(failure);
        assertThat(turns.takeOrRefuse("ada", () -> "next")).isEqualTo("next");
    }
}
