package dev.clinker.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.text.ByteSearch;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellEndsTest {

    @ParameterizedTest
    @ValueSource(chars = {',', '\t', '|', '\u0001', '\u007F'})
    void theTunedSearchesAgreeWithALookAtEachByte(char delimiter) {
        Random random = new Random(delimiter);
        byte[] special = {(byte) delimiter, '\n', '\r'};
        for (int round = 0; round < 300; round++) {
            byte[] bytes = new byte[random.nextInt(400)];
            random.nextBytes(bytes);
            for (int i = 0; i < bytes.length; i += 1 + random.nextInt(1 + round)) {
                bytes[i] = special[random.nextInt(special.length)];
            }
            int limit = random.nextInt(bytes.length + 1);
            CellEnds ends = new CellEnds(bytes, new byte[]{(byte) delimiter});

            for (int from = 0; from <= limit; from += 1 + random.nextInt(5)) {
                int expected = from;
                while (expected < limit && bytes[expected] != delimiter && !ByteSearch.isLineEnd(bytes[expected])) {
                    expected++;
                }
                assertThat(ends.next(from, limit)).isEqualTo(expected);
                assertThat(ByteSearch.lineEndOr(bytes, from, limit, (byte) delimiter)).isEqualTo(expected);
            }
        }
    }
}
