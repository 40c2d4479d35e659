package dev.clinker.format.table;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Whether a name in a pipeline was probably meant for a field. This fails a job, so it is stricter than a hint. */
public final class NearMisses {
    private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(2);
    private static final Pattern SEPARATORS = Pattern.compile("[\\s_.@-]");
    private static final int SHORTEST_WITH_ONE_EDIT = 3;
    private static final int SHORTEST_WITH_TWO_EDITS = 8;

    private NearMisses() {}

    /** Whether they differ only in letter case and separators, as {@code card_no} and {@code Card No} do. */
    public static boolean hasSameLetters(String written, String field) {
        return letters(written).equals(letters(field));
    }

    /** Whether it is a {@linkplain #isSlip slip} for the field or for a step of its name, as in {@code patient.ssn}. */
    public static boolean isNear(String written, String field) {
        return isSlip(written, field)
                || Arrays.stream(StringUtils.split(field, '.')).anyMatch(step -> isSlip(written, step));
    }

    /** Whether they have the same letters but for a typing slip. */
    public static boolean isSlip(String written, String field) {
        String wanted = letters(written);
        String found = letters(field);
        int length = Math.min(wanted.length(), found.length());
        return switch (DISTANCE.apply(wanted, found)) {
            case 0 -> true;
            case 1 -> length >= SHORTEST_WITH_ONE_EDIT && !differInNumber(wanted, found);
            case 2 -> isSwap(wanted, found) || (length >= SHORTEST_WITH_TWO_EDITS && !differInNumber(wanted, found));
            default -> false;
        };
    }

    private static String letters(String name) {
        return SEPARATORS.matcher(LooseNames.fold(name)).replaceAll("");
    }

    /** As {@code phone1} and {@code phone2} do, which are two fields. */
    private static boolean differInNumber(String first, String second) {
        String one = StringUtils.getDigits(first);
        String other = StringUtils.getDigits(second);
        return !one.isEmpty() && !other.isEmpty() && !one.equals(other);
    }

    private static boolean isSwap(String first, String second) {
        return Arrays.equals(first.chars().sorted().toArray(), second.chars().sorted().toArray());
    }
}
