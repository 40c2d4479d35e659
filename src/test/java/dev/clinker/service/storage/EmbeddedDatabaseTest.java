package dev.clinker.service.storage;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedDatabaseTest {
    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:mem:jobs", "jdbc:sqlite:", "jdbc:sqlite::memory:", "jdbc:sqlite:a?synchronous=0"})
    void oneThatCouldLoseJobsIsRefused(String url) {
        assertThatThrownBy(() -> EmbeddedDatabase.at(url)).hasMessageContaining("could lose jobs");
    }
}
