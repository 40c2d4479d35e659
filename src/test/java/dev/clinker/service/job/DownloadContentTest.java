package dev.clinker.service.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.job.JobDownloads.OutputZip;
import dev.clinker.service.job.JobDownloads.RejectsCsv;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownloadContentTest {

    @ParameterizedTest
    @CsvSource({"out/a.csv, out/a.csv", "../a.csv, __/a.csv", "/a.csv, a.csv", "C:\\..\\a.csv, C_/__/a.csv"})
    void aZipEntryStaysInsideItsFolder(String path, String entry) {
        assertThat(OutputZip.entryName(path)).isEqualTo(entry);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "plain"      | plain
            "+1"         | '+1
            "-1"         | '-1
            "@SUM(A1)"   | '@SUM(A1)
            "  =1"       | '  =1
            "＝1"        | '＝1
            "a=1"        | a=1
            1.50         | 1.50
            {"n":0.10}   | "{""n"":0.10}"
            """)
    void noCellOfTheRejectsIsAFormula(String json, String cell) throws IOException {
        ByteArrayOutputStream csv = new ByteArrayOutputStream();

        RejectsCsv.convert(new ByteArrayInputStream(("{\"value\":" + json + "}\n").getBytes(UTF_8)), csv);

        assertThat(csv.toString(UTF_8)).endsWith("\n,,,,,,," + cell + ",\n");
    }
}
