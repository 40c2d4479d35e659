package dev.clinker.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class CivilDatesTest {
    @Test
    void agreesWithTheJdkOnEveryDay() {
        assertThat(LocalDate.of(0, 1, 1).datesUntil(LocalDate.of(10_000, 1, 1)).filter(day -> !agrees(day))).isEmpty();
    }

    private static boolean agrees(LocalDate day) {
        int written = day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth();
        return CivilDates.of((int) day.toEpochDay()) == written
                && CivilDates.epochDay(day.getYear(), day.getMonthValue(), day.getDayOfMonth()) == day.toEpochDay();
    }
}
