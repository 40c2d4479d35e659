package dev.clinker.spill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.StringValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    private static final List<Row> ROWS = new RandomRows(2).rows(1500);

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(longs = {0, 4096, 60_000, Scratch.PLENTY})
    void keepsOrderUnderAnyBudget(long limit) throws IOException {
        Scratch scratch = new Scratch(directory, limit);
        Spool spool = scratch.space.newSpool();
        RowBuffer buffer = new RowBuffer(scratch.space.codec());
        for (int i = 0; i < ROWS.size(); i += 50) {
            spool.add(ROWS.get(i));
            ROWS.subList(i + 1, i + 50).forEach(buffer::add);
            spool.add(buffer);
            buffer.reset();
        }

        assertThat(spool.rowCount()).isEqualTo(ROWS.size());
        assertRows(Scratch.drain(spool.rows()), ROWS);
        for (int targetBytes : new int[]{1, 300, 1 << 20}) {
            assertRows(Scratch.drain(spool.chunks(), targetBytes), ROWS);
        }
        assertThat(scratch.space.spilledBytes() > 0).isEqualTo(limit < spool.byteSize());
        spool.close();
        scratch.assertNothingHeld();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 4096, Scratch.PLENTY})
    void keepsPlainBytesOfAnyLength(long limit) {
        Scratch scratch = new Scratch(directory, limit);
        Spool spool = scratch.space.newSpool();
        List<String> texts = IntStream.range(0, 500).mapToObj(i -> (i + " ").repeat(i % 7 * i % 90)).toList();
        for (String text : texts) {
            RowBuffer buffer = new RowBuffer(scratch.space.codec());
            buffer.add(("<" + text).getBytes(UTF_8), 1, text.length() + 1);
            spool.add(buffer);
        }

        for (int blockBytes : new int[]{0, 300, 1 << 20}) {
            List<String> read = new ArrayList<>();
            PayloadCursor cursor = spool.payloads(blockBytes);
            while (cursor.advance()) {
                int start = cursor.payloadStart();
                read.add(new String(cursor.bytes(), start, cursor.payloadEnd() - start, UTF_8));
            }
            assertThat(read).isEqualTo(texts);
        }
    }

    @Test
    void holdsLittleOfWhatIsBoundForDisk() throws IOException {
        Scratch scratch = new Scratch(directory, 512 * 1024);
        Spool spool = scratch.space.newSpoolOnDisk();

        ROWS.forEach(spool::add);

        assertThat(spool.byteSize()).isGreaterThan(50_000);
        assertThat(scratch.space.memory().peak()).isLessThan(4L * scratch.space.blockSize());
        assertRows(Scratch.drain(spool.rows()), ROWS);
    }

    @Test
    void givesWayInTheMiddleOfARead() throws IOException {
        Scratch scratch = new Scratch(directory, Scratch.PLENTY);
        SpillSpace node = scratch.space.view();
        Spool spool = filled(node);
        RowCursor cursor = spool.rows();
        assertThat(cursor.next()).isNotNull();

        scratch.memory.open("a table").reserve(Scratch.PLENTY);

        assertRows(Scratch.drain(cursor), ROWS.subList(1, ROWS.size()));
        assertThat(node.spilledBytes()).isEqualTo(spool.byteSize()).isEqualTo(scratch.space.spilledBytes());
        assertThat(scratch.space.view().spilledBytes()).isZero();
    }

    @Test
    void takesARowFarLargerThanTheBudget() throws IOException {
        List<Row> rows = List.of(ROWS.get(0), Row.of(StringValue.of("x".repeat(1 << 20))), ROWS.get(1));
        Spool spool = new Scratch(directory, 4096).space.newSpool();
        rows.forEach(spool::add);

        assertRows(Scratch.drain(spool.rows()), rows);
    }

    @Test
    void takesRowsFromAHolderThatItAskedToSpill() throws IOException {
        Scratch scratch = new Scratch(directory, 4096);
        Spool spool = scratch.space.newSpool();
        List<MemoryBudget.Reservation> table = new ArrayList<>();
        table.add(scratch.memory.open("a table", () -> {
            spool.add(ROWS.get(0));
            table.getFirst().close();
        }));
        table.getFirst().reserve(4096);

        spool.add(ROWS.get(1));

        assertRows(Scratch.drain(spool.rows()), ROWS.subList(0, 2));
    }

    @Test
    void closingTheSpaceRemovesItsPrivateFiles() throws IOException {
        Scratch scratch = new Scratch(directory, 4096);
        filled(scratch.space.view());
        assertThat(Files.getPosixFilePermissions(scratch.files().getFirst()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        scratch.space.close();

        scratch.assertNothingHeld();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void namesTheDiskLimit() throws IOException {
        Scratch scratch = new Scratch(directory, 4096, 10_000);

        assertThatThrownBy(() -> filled(scratch.space))
                .isInstanceOf(LimitExceeded.class)
                .hasMessageContaining("job-disk");
        scratch.space.close();
        scratch.assertNothingHeld();
    }

    @Test
    void reportsAFailingDiskWithoutItsPath() throws IOException {
        Scratch scratch = new Scratch(Files.createFile(directory.resolve("plain")).resolve("below"), 4096);

        assertThatThrownBy(() -> filled(scratch.space))
                .isInstanceOf(SpillFailure.class)
                .hasMessageStartingWith("cannot create the job's scratch files")
                .hasMessageNotContaining(directory.toString());
    }

    private static Spool filled(SpillSpace space) {
        Spool spool = space.newSpool();
        ROWS.forEach(spool::add);
        return spool;
    }

    private static void assertRows(List<Row> actual, List<Row> expected) {
        assertThat(RandomRows.parts(actual)).isEqualTo(RandomRows.parts(expected));
    }
}
