package dev.clinker.format.swift;

import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.record.RecordFailure;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The subfields that are worked out from the others of a statement line or a balance. */
final class Derived {
    private static final Set<String> BALANCES = Set.of("60F", "60M", "62F", "62M", "64", "65");
    /** Far enough to reach a 29 February. */
    private static final int YEARS_AROUND = 4;

    private Derived() {}

    /** For each derived name of a tag, how its text comes from the subfields that have these {@code names}. */
    static SequencedMap<String, Function<List<String>, String>> of(String tag, List<String> names) {
        SequencedMap<String, Function<List<String>, String>> derived = new LinkedHashMap<>();
        if (tag.equals("61") || BALANCES.contains(tag)) {
            int mark = names.indexOf(tag.equals("61") ? "debit_credit_mark" : "dc_mark");
            int amount = names.indexOf("amount");
            derived.put("signed_amount", parts -> signed(parts.get(mark), parts.get(amount)));
        }
        if (tag.equals("61")) {
            int value = names.indexOf("value_date");
            int entry = names.indexOf("entry_date");
            derived.put("booking_date", parts -> bookingDate(parts.get(value), parts.get(entry)));
        }
        return derived;
    }

    /** The reversal of a credit takes money away. */
    private static String signed(String mark, String amount) {
        boolean takesAway = mark.equals("D") || mark.equals("ED") || mark.equals("RC");
        return takesAway && !StringUtils.containsOnly(amount, "0,") ? "-" + amount : amount;
    }

    private static String bookingDate(String valueDate, String entryDate) {
        if (entryDate.isEmpty()) {
            return "";
        }
        try {
            LocalDate value = LocalDate.parse(MessageSpellings.withCentury(valueDate),
                    DateTimeFormatter.BASIC_ISO_DATE);
            MonthDay entry = MonthDay.of(Integer.parseInt(entryDate, 0, 2, 10), Integer.parseInt(entryDate, 2, 4, 10));
            return nearest(entry, value).format(DateTimeFormatter.BASIC_ISO_DATE);
        } catch (DateTimeException noSuchDay) {
            throw new RecordFailure("the value date `" + valueDate + "` or the entry date `" + entryDate
                    + "` is a day that does not exist");
        }
    }

    private static LocalDate nearest(MonthDay day, LocalDate to) {
        Comparator<LocalDate> byDistance = Comparator
                .comparingLong(date -> Math.abs(date.toEpochDay() - to.toEpochDay()));
        return IntStream.rangeClosed(to.getYear() - YEARS_AROUND, to.getYear() + YEARS_AROUND)
                .filter(day::isValidYear)
                .mapToObj(day::atYear)
                .min(byDistance.thenComparing(Comparator.naturalOrder()))
                .orElseThrow();
    }
}
