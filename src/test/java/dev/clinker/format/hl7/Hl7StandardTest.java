package dev.clinker.format.hl7;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Reads every definition that HAPI has, since a job may ask for any of them. */
class Hl7StandardTest {
    @Test
    void everySegmentHasNamesForAllItsParts() throws IOException {
        List<Hl7Definition> segments = classes("segment").map(name -> name.substring(0, 3))
                .flatMap(id -> Hl7Standard.V25.segment(id).stream())
                .toList();

        assertThat(segments).hasSizeGreaterThan(140).allSatisfy(Hl7StandardTest::assertNamed);
    }

    @Test
    void everyTypeCanBeThatOfAnObservation() throws IOException {
        assertThat(classes("datatype").filter(name -> name.length() <= 3)).hasSizeGreaterThan(80)
                .allSatisfy(name -> assertThat(Hl7Standard.V25.type(name)).isPresent());
    }

    @Test
    void everyStructureStartsWithItsHeader() throws IOException {
        assertThat(classes("message").flatMap(name -> Hl7Standard.V25.structure(name).stream())).hasSizeGreaterThan(170)
                .allSatisfy(grammar -> assertThat(grammar.walk().end()).map(Violation::location).contains("MSH"));
    }

    private static void assertNamed(Hl7Definition part) {
        assertThat(part.name()).as("a part of type %s", part.type()).isNotEmpty();
        part.parts().forEach(Hl7StandardTest::assertNamed);
    }

    private static Stream<String> classes(String kind) throws IOException {
        Resource[] files = new PathMatchingResourcePatternResolver()
                .getResources("classpath*:ca/uhn/hl7v2/model/v25/" + kind + "/*.class");
        return Stream.of(files).map(file -> StringUtils.substringBefore(file.getFilename(), "."));
    }
}
