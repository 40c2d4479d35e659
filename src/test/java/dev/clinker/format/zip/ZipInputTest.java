package dev.clinker.format.zip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.TestOutput;
import dev.clinker.plan.bind.BindResult;
import dev.clinker.plan.bind.Upload;
import dev.clinker.record.Column;
import dev.clinker.record.IntValue;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Row;
import dev.clinker.record.Type;
import dev.clinker.testing.BytesInput;
import dev.clinker.testing.Job;
import dev.clinker.testing.Zips;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZipInputTest {
    private static final String PIPELINE = """
            pipeline: {name: zipped}
            nodes:
              - {type: source, name: sales, config: {type: %s, schema: [{name: n, type: int}]}}
              - {type: transform, name: named, input: sales, config: {cxl: emit file = $source.file}}
              - {type: output, name: out, input: named, config: {type: csv}}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"sales/may.zip", "files/sales.zip"})
    void aZipStandsForItsFilesInOrder(String upload) {
        byte[] zip = Zips.of("may/b.csv", "n\n2\n", "may/", "", "__MACOSX/may/._b.csv", "junk", "may/.DS_Store", "junk",
                "may/a.csv", "n\n1\n", "x/c.csv", "n\n3\n", "y/c.csv", "n\n4\n");

        assertThat(Job.of(PIPELINE.formatted("csv")).input(upload, zip).run().text("out"))
                .isEqualTo("n,file\n1,a.csv\n2,b.csv\n3,x/c.csv\n4,y/c.csv\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "parquet"})
    void formatsThatAreNotReadFromTheFrontWorkToo(String format) {
        byte[] file = TestOutput.of("{type: " + format + "}", Column.of("n", Type.INT)).write(Row.of(new IntValue(7)))
                .bytes();

        assertThat(Job.of(PIPELINE.formatted(format)).input("sales/all.zip", Zips.of("one", file)).run().text("out"))
                .isEqualTo("n,file\n7,one\n");
    }

    @Test
    void aFileThatNothingReadsIsRefused() {
        BindResult binding = Job.of(PIPELINE.formatted("csv"))
                .input("files/all.zip", Zips.of("sales.csv", "n\n1\n", "refunds.csv", "n\n2\n"))
                .bind();

        assertThat(binding.toString()).contains("nothing reads `refunds.csv` in `all.zip`");
    }

    @Test
    void noDamagedByteGivesOtherData() throws IOException {
        String content = "n\n" + "12345\n".repeat(20);
        byte[] zip = Zips.of("a.csv", content);
        int refused = 0;
        for (int at = 0; at < zip.length; at++) {
            byte[] damaged = zip.clone();
            damaged[at] ^= 0x10;
            Input upload = new BytesInput("a.zip", damaged);
            try {
                Input file = new Unzipper(9, 1 << 20).filesIn(upload).getFirst();
                try (InputStream in = file.open()) {
                    assertThat(in.readAllBytes()).isEqualTo(file.equals(upload) ? damaged : content.getBytes(UTF_8));
                }
            } catch (BadFile | LimitExceeded refusal) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void theLimitsHoldForAllZipsTogether() {
        Upload zip = new Upload("sales", new BytesInput("a.zip", Zips.of("a", "x".repeat(600), "b", "")));

        assertThatThrownBy(() -> Upload.unzipped(List.of(zip, zip), 3, 9_999)).hasMessageContaining("limits.files");
        assertThatThrownBy(() -> Upload.unzipped(List.of(zip, zip), 4, 1_000)).hasMessageContaining("upload-size");
    }
}
