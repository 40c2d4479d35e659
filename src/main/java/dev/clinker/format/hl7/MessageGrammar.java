package dev.clinker.format.hl7;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;

/**
 * The orders in which the segments of one message structure may stand, as an automaton with a state for each place in
 * the structure. It is in all the places that a segment may have at once, so it never guesses wrongly and never goes
 * back. Immutable.
 */
final class MessageGrammar {
    /** The id of a place that takes any segment. */
    static final String ANY = "*";
    /** The id of the places before the first segment and after the last. */
    private static final String EDGE = "";

    private final List<String> ids = new ArrayList<>();
    /** For each place, those that may come next. */
    private final List<BitSet> successors = new ArrayList<>();

    MessageGrammar(List<Item> items) {
        join(join(place(EDGE), sequence(items)), place(EDGE));
    }

    /**
     * A segment, or a group with its {@code members}.
     *
     * @param choice whether it is one of a run of items of which only one stands
     */
    record Item(String id, List<Item> members, boolean required, boolean repeats, boolean choice) {}

    /** The places where a stretch of the structure can start and end, and whether it can be left out. */
    private record Stretch(BitSet first, BitSet last, boolean optional) {}

    /** The way of one message through the structure. */
    final class Walk {
        private final List<String> passed = new ArrayList<>();
        private BitSet places = only(0);
        private Optional<Violation> violation = Optional.empty();

        /** @param id of the next segment that is not a local one */
        void step(String id) {
            if (violation.isPresent()) {
                return;
            }
            BitSet next = after(places, id);
            if (next.isEmpty()) {
                violation = Optional.of(missingBefore(places, id)
                        .map(missing -> outOfOrder(missing, "`" + missing + "` is required before `" + id + "`"))
                        .orElseGet(() -> outOfOrder(id, "`" + id + "` has no place where it stands")));
            }
            places = next;
            passed.add(id);
        }

        /** How many segments have had this id, up to the first that is out of order. */
        int count(String id) {
            return Collections.frequency(passed, id);
        }

        private Violation outOfOrder(String id, String problem) {
            return new Violation(Violation.Kind.SEGMENT_ORDER, id, count(id) + 1, 0, problem);
        }

        /** Empty if the segments stood in an allowed order, and the message may end here. */
        Optional<Violation> end() {
            if (violation.isPresent() || !after(places, EDGE).isEmpty()) {
                return violation;
            }
            return missingBefore(places, EDGE).map(id -> outOfOrder(id, "the required `" + id + "` is missing"));
        }
    }

    Walk walk() {
        return new Walk();
    }

    private BitSet after(BitSet places, String id) {
        BitSet next = after(places);
        for (int place = next.nextSetBit(0); place >= 0; place = next.nextSetBit(place + 1)) {
            String taken = ids.get(place);
            next.set(place, taken.equals(id) || (taken.equals(ANY) && !id.equals(EDGE)));
        }
        return next;
    }

    private BitSet after(BitSet places) {
        BitSet next = new BitSet();
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            next.or(successors.get(place));
        }
        return next;
    }

    /** The first of the fewest segments that would make room for {@code id}; empty if none would. */
    private Optional<String> missingBefore(BitSet places, String id) {
        Map<Integer, String> firstStepTo = new HashMap<>();
        Queue<Integer> queue = new ArrayDeque<>(after(places).stream().boxed().toList());
        queue.forEach(place -> firstStepTo.put(place, ids.get(place)));
        for (Integer place = queue.poll(); place != null; place = queue.poll()) {
            String firstStep = Objects.requireNonNull(firstStepTo.get(place));
            if (ids.get(place).equals(id)) {
                return Optional.of(firstStep);
            }
            for (int next : successors.get(place).stream().toArray()) {
                if (firstStepTo.putIfAbsent(next, firstStep) == null) {
                    queue.add(next);
                }
            }
        }
        return Optional.empty();
    }

    private Stretch sequence(List<Item> items) {
        Stretch whole = new Stretch(new BitSet(), new BitSet(), true);
        int next = 0;
        while (next < items.size()) {
            boolean choice = items.get(next).choice();
            Stretch step = stretch(items.get(next++));
            while (choice && next < items.size() && items.get(next).choice()) {
                Stretch other = stretch(items.get(next++));
                step = new Stretch(union(step.first(), other.first()), union(step.last(), other.last()),
                        step.optional() || other.optional());
            }
            whole = join(whole, step);
        }
        return whole;
    }

    private Stretch stretch(Item item) {
        Stretch once = item.id().isEmpty() ? sequence(item.members()) : place(item.id());
        if (item.repeats()) {
            link(once, once);
        }
        return new Stretch(once.first(), once.last(), once.optional() || !item.required());
    }

    private Stretch place(String id) {
        BitSet place = only(ids.size());
        ids.add(id);
        successors.add(new BitSet());
        return new Stretch(place, place, false);
    }

    private Stretch join(Stretch before, Stretch after) {
        link(before, after);
        return new Stretch(before.optional() ? union(before.first(), after.first()) : before.first(),
                after.optional() ? union(before.last(), after.last()) : after.last(),
                before.optional() && after.optional());
    }

    private void link(Stretch before, Stretch after) {
        before.last().stream().forEach(place -> successors.get(place).or(after.first()));
    }

    private static BitSet only(int place) {
        BitSet places = new BitSet();
        places.set(place);
        return places;
    }

    private static BitSet union(BitSet left, BitSet right) {
        BitSet both = (BitSet) left.clone();
        both.or(right);
        return both;
    }
}
