package dev.clinker.engine;

import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An output writes no field that its author meant to leave out, and loses none silently. */
class ChosenFieldsTest {
    private static final String SOURCE = """
            - {type: source, name: a, config: {type: json, on_unmapped: auto_widen, schema: [{name: id, type: int},
               {name: bank.iban, type: string}, {name: tags, type: nullable(map)}]}}
            """;
    private static final String RECORD = """
            {"id":1,"tags":null,"bank":{"iban":"ZZ","bic":"B"},"SSN":2," ssn":3,"ssn_kind":"k","card":{"pan":4,"ID":5}}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exclude: [tags, ssn, Card, bank]                          | id,ssn_kind
            exclude: [tags, ssn, card.id, bank.bic]                   | id,bank.iban,ssn_kind,card.pan
            exclude: [tags, ssn, ssn_kind, card, bank], mapping: [id] | id
            exclude: [tags, ssn, ssn_kind, card, bank], mapping: [id, {number: card.pan}] | id,number
            """)
    void excludesEverySpellingAndTheNamesBelow(String keys, String header) {
        Outcome outcome = job(keys).run();

        assertThat(outcome.text("out")).startsWith(header + "\n");
        assertThat(outcome.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exclude: [tags, bank, ssn, card], mapping: [id] | `ssn_kind`, which neither
            mapping: {ssn_kind: id}                         | `ssn_kind`, but `mapping` gives that name
            """)
    void failsOnACarriedFieldInDoubt(String keys, String message) {
        assertThat(job(keys).run().error().message()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mapping: [id, tags]    | neither `mapping` nor `exclude` names `bank.iban`
            exclude: [tags.secret] | cannot take `tags.secret` out of the column `tags`
            """)
    void refusesAColumnInDoubt(String keys, String message) {
        assertThat(job(keys).compile().diagnostics()).singleElement().extracting(Diagnostic::message).asString()
                .contains(message);
    }

    private static Job job(String keys) {
        return Job.of(pipeline(SOURCE, node("output", "out", "a", "type: csv, " + keys))).input("a", RECORD);
    }
}
