package dev.clinker.format.edi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.record.RecordFailure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateCodesTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            date                   | 090326:2              | 2026-03-09
            date                   | 030926:3              | 2026-03-09
            date                   | 090385:2              | 1985-03-09
            date                   | 09032026:4            | 2026-03-09
            date                   | 090320262330:5        | 2026-03-09
            date                   | 090326:101            | 2009-03-26
            date                   | 090326                | 2009-03-26
            date                   | 20260309:2            | 2026-03-09
            date                   | 20260309:ZZZ          | 2026-03-09
            date                   | 2003092330-05:301     | 2020-03-09
            date, format: '%y%m%d' | 090326:2              | 2009-03-26
            date_time              | 090326:2              | 2026-03-09 00:00:00
            date_time              | 2003091405:201        | 2020-03-09 14:05:00
            date_time              | 200309140530:202      | 2020-03-09 14:05:30
            date_time              | 200309140530:203      | 2003-09-14 05:30:00
            date_time              | 2003092330-05:301     | 2020-03-10 04:30:00
            date_time              | 260309140530?+0130:207 | 2026-03-09 12:35:30
            """)
    void readsAnEdifactDateAsItsCodeSays(String type, String textAndCode, String expected) {
        assertThat(Interchanges.values(edifact(type, textAndCode))).isEqualTo('"' + expected + '"');
    }

    @ParameterizedTest(name = "{1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            date      | DTP03 | DTP*472*TT*030926         | 2026-03-09
            date      | DTP03 | DTP*472*D6*030926         | 2003-09-26
            date      | DMG02 | DMG*DB*03091985           | 1985-03-09
            date_time | DTM06 | DTM*002****TR*2003091405  | 2009-03-20 14:05:00
            date      | DTM02 | DTM*002*030926***TT*01    | 2003-09-26
            """)
    void readsAnX12DateAsItsCodeSays(String type, String path, String segment, String expected) {
        assertThat(Interchanges.values(x12(type, path, segment))).isEqualTo('"' + expected + '"');
    }

    @ParameterizedTest
    @ValueSource(strings = {"201203:610", "03090105:305", "091205:306", "201203:616", "101112:402", "12010212:709"})
    void takesNoDayFromAMonthAWeekATimeOrAPeriod(String textAndCode) {
        assertRejected(edifact("date", textAndCode), "format code `" + textAndCode.split(":")[1] + "`");
    }

    @Test
    void takesNoDayFromAnX12Month() {
        assertRejected(x12("date", "DTP03", "DTP*472*CM*201203"), "format code `CM`");
    }

    @Test
    void doesNotTryAnotherOrderWhenThereIsNoSuchDay() {
        assertRejected(edifact("date", "310226:2"), "2026-02-31");
    }

    private static void assertRejected(Reading reading, String problem) {
        assertThat(reading.fatal()).isEmpty();
        assertThat(reading.failures()).singleElement().extracting(RecordFailure::message).asString().contains(problem);
    }

    private static Reading edifact(String type, String textAndCode) {
        return Interchanges.column("edifact", "DTM", "type: " + type, "DTM01-2")
                .read(Interchanges.edifact("DTM+137:" + textAndCode));
    }

    private static Reading x12(String type, String path, String segment) {
        return Interchanges.column("x12", path.substring(0, 3), "type: " + type, path)
                .read(Interchanges.x12("850", segment + "~"));
    }
}
