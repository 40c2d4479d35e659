package dev.clinker.draft;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the one pattern in which all of a column's dates are written. Two-digit years are left as text. */
final class DateSpellings {
    private static final String ISO = "%Y-%m-%d";
    private static final List<String> TIMES = List.of("", "T%H:%M:%S", " %H:%M:%S", "T%H:%M", " %H:%M", " %-H:%M",
            " %-I:%M %p", " %-I:%M:%S %p", "T%H:%M:%SZ", "T%H:%M:%S%:z", "T%H:%M:%S%.3f", " %H:%M:%S%.3f",
            "T%H:%M:%S%.3fZ", "T%H:%M:%S%.6f", " %H:%M:%S%.6f", "T%H:%M:%S%.6fZ", "T%H:%M:%S%.f", " %H:%M:%S%.f");
    private static final List<String> DAYS = List.of(ISO, "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%-d %b %Y", "%d-%b-%Y",
            "%-d %B %Y", "%b %-d, %Y", "%B %-d, %Y", "%b %-d %Y", "%d/%m/%Y", "%m/%d/%Y", "%-d/%-m/%Y", "%-m/%-d/%Y",
            "%d.%m.%Y", "%-d.%-m.%Y", "%m.%d.%Y", "%-m.%-d.%Y", "%d-%m-%Y", "%m-%d-%Y");
    private static final Pattern YEAR = Pattern.compile("\\d{4}");
    private static final int LONGEST = 40;
    private static final List<Spelling> SPELLINGS = DAYS.stream()
            .flatMap(day -> TIMES.stream()
                    .map(time -> new Spelling(DatePattern.of(day + time), time.isEmpty() ? Kind.DATE : Kind.DATE_TIME)))
            .toList();

    private DateSpellings() {}

    /** Text, with a question, if the day and the month could be either way round. With dots, the day is first. */
    static Optional<Typing> of(List<String> texts) {
        if (texts.getFirst().length() > LONGEST || !YEAR.matcher(texts.getFirst()).find()) {
            return Optional.empty();
        }
        List<StringValue> values = texts.stream().map(StringValue::of).toList();
        List<Spelling> fitting = SPELLINGS.stream()
                .filter(spelling -> values.stream().allMatch(spelling::survives))
                .toList();
        Optional<Spelling> dayFirst = fitting.stream().filter(spelling -> spelling.startsWith("d")).findFirst();
        Optional<Spelling> monthFirst = fitting.stream().filter(spelling -> spelling.startsWith("m")).findFirst();
        boolean hasDots = texts.getFirst().matches("\\d+\\..*");
        if (dayFirst.isPresent() && monthFirst.isPresent() && !hasDots) {
            return Optional.of(Typing.text("CHECK: day or month first? Make it a %s with format: \"%s\" or \"%s\""
                    .formatted(dayFirst.get().kind(), dayFirst.get().pattern(), monthFirst.get().pattern())));
        }
        return fitting.stream().findFirst().map(Spelling::typing);
    }

    private record Spelling(DatePattern pattern, Kind kind) {
        boolean survives(StringValue text) {
            ByteBuilder written = new ByteBuilder();
            if (kind == Kind.DATE) {
                Optional.ofNullable(pattern.parseDate(text.bytes(), text.start(), text.end()))
                        .ifPresent(date -> pattern.format(written, date));
            } else {
                Optional.ofNullable(pattern.parseDateTime(text.bytes(), text.start(), text.end()))
                        .ifPresent(time -> pattern.format(written, time));
            }
            return !text.isEmpty() && written.toStringValue().equals(text);
        }

        boolean startsWith(String specifier) {
            return pattern.toString().startsWith("%" + specifier) || pattern.toString().startsWith("%-" + specifier);
        }

        Typing typing() {
            return new Typing(kind, pattern.toString().equals(ISO) ? "" : pattern.toString(), "");
        }
    }
}
