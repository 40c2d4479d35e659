package dev.clinker.format.swift;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.path.PathToken;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.path.StepNames;
import dev.clinker.format.edi.path.Steps;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the tags and steps of a path mean in SWIFT. */
final class SwiftPaths implements PathDialect {
    private static final Pattern ANY_OPTION = Pattern.compile("\\d\\da");
    private static final Selector WHOLE = Selector.of(SwiftPaths::whole);

    /** Null for an empty field or block. */
    static Value whole(Segment segment) {
        return segment.start() == segment.end() ? Value.NULL : segment.text();
    }

    @Override
    public boolean hasShortSteps() {
        return false;
    }

    @Override
    public Set<String> trailers() {
        return Set.of();
    }

    @Override
    public Optional<List<String>> ids(PathToken id, PathDiagnostics mistakes) {
        String text = id.text();
        if (FieldTags.isWellFormed(text) || ANY_OPTION.matcher(text).matches()
                || HeaderBlock.withId(text).isPresent()) {
            return Optional.of(tags(id));
        }
        mistakes.report(id.span(), "`" + text + "` is neither a tag nor a block")
                .help("write a tag such as `86` or `32A`, `60a` for any option of 60, or `block1`, `block2`, `block3` "
                        + "or `block5`");
        return Optional.empty();
    }

    @Override
    public Optional<Selector> selector(Steps steps, PathDiagnostics mistakes) {
        List<PathToken> words = steps.words();
        if (steps.repetition() != null) {
            mistakes.report(steps.repetition().word().span(), "a subfield has no repetitions to choose from");
            return Optional.empty();
        }
        if (words.size() > 1) {
            mistakes.report(words.get(1).span(), "a subfield has no parts to step into");
            return Optional.empty();
        }
        if (words.isEmpty()) {
            return Optional.of(WHOLE);
        }
        Optional<HeaderBlock> block = HeaderBlock.withId(steps.id().text());
        return block.isPresent()
                ? BlockPaths.selector(block.get(), words.getFirst(), mistakes)
                : subfield(steps.id(), words.getFirst(), mistakes);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // There is only that one.
    public boolean continues(SegmentPath path) {
        return path.target().ids().contains("86") && path.selector() == WHOLE;
    }

    /** What has no subfields is its own first. */
    @Override
    public Optional<Selector> qualifier(PathToken id, PathDiagnostics mistakes) {
        Map<Long, Selector> byTag = new HashMap<>();
        for (String tag : tags(id)) {
            Optional<Subfields> subfields = FieldTags.isWellFormed(tag) ? Subfields.of(tag) : Optional.empty();
            byTag.put(SegmentId.of(tag), subfields.map(known -> picking(known, List::getFirst)).orElse(WHOLE));
        }
        return Optional.of(byTag(byTag));
    }

    private static Optional<Selector> subfield(PathToken id, PathToken step, PathDiagnostics mistakes) {
        Map<Long, Selector> byTag = new HashMap<>();
        Set<String> known = new LinkedHashSet<>();
        for (String tag : tags(id)) {
            Subfields.of(tag).ifPresent(subfields -> {
                List<String> names = new ArrayList<>(subfields.names());
                int own = names.size();
                SequencedMap<String, Function<List<String>, String>> derived = DerivedSubfields.of(tag, names);
                names.addAll(derived.keySet());
                known.addAll(names);
                int index = StepNames.indexOf(names, step);
                if (index >= 0) {
                    byTag.put(SegmentId.of(tag), picking(subfields,
                            index < own ? parts -> parts.get(index) : List.copyOf(derived.values()).get(index - own)));
                }
            });
        }
        if (byTag.isEmpty()) {
            known.remove("");
            mistakes.report(step.span(), "field `" + id.text() + "` has no subfield `" + step.text() + "`")
                    .help(known.isEmpty() ? "it has none: read it whole" : "it has " + Suggestions.list(known))
                    .suggest(step.text(), known);
            return Optional.empty();
        }
        return Optional.of(byTag(byTag));
    }

    private static Selector picking(Subfields subfields, Function<List<String>, String> pick) {
        return Selector.of(field -> Selector.valueOf(pick.apply(subfields.split(field.text()))));
    }

    /** Null for the options that have no selector. */
    private static Selector byTag(Map<Long, Selector> selectors) {
        Selector none = Selector.of(field -> Value.NULL);
        return (field, test) -> selectors.getOrDefault(field.id(), none).anyValue(field, test);
    }

    private static List<String> tags(PathToken id) {
        if (!ANY_OPTION.matcher(id.text()).matches()) {
            return List.of(id.text());
        }
        String number = id.text().substring(0, 2);
        return Stream
                .concat(Stream.of(number), IntStream.rangeClosed('A', 'Z').mapToObj(option -> number + (char) option))
                .toList();
    }

    /** The subfields that are worked out from the others of a statement line or a balance. */
    private static final class DerivedSubfields {
        private static final Set<String> BALANCES = Set.of("60F", "60M", "62F", "62M", "64", "65");
        /** Far enough to reach a 29 February. */
        private static final int YEARS_AROUND = 4;

        private DerivedSubfields() {}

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
                MonthDay entry = MonthDay.of(Integer.parseInt(entryDate, 0, 2, 10),
                        Integer.parseInt(entryDate, 2, 4, 10));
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
}
