package dev.clinker.format.edi.path;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The names that a standard gives to parts, as steps of a path. */
public final class StepNames {
    private static final Pattern SILENT = Pattern.compile("'|(?<=\\b\\w)/(?=\\w\\b)");
    private static final Pattern GAP = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

    private StepNames() {}

    /** {@code Mother's Maiden Name} and {@code MothersMaidenName} both give {@code mothers_maiden_name}. */
    public static String fromLabel(String label) {
        return GAP.splitAsStream(SILENT.matcher(label).replaceAll(""))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining("_"))
                .toLowerCase(Locale.ROOT);
    }

    /** The place of the first name that has the step's letters and digits, in any case; -1 if none has. */
    public static int indexOf(List<String> names, PathToken step) {
        String wanted = step.text().replace("_", "");
        for (int i = 0; i < names.size(); i++) {
            if (!wanted.isEmpty() && names.get(i).replace("_", "").equalsIgnoreCase(wanted)) {
                return i;
            }
        }
        return -1;
    }
}
