package dev.clinker.format.edi.interchange;

import dev.clinker.format.FileMemory;
import dev.clinker.format.Resources;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The references that the messages of one envelope have had. Those that count up from the first take no room. */
final class UsedReferences {
    private static final int ENTRY_BYTES = 96;
    private static final int MOST_DIGITS = 18;

    private final FileMemory memory;
    private final Set<String> others = new HashSet<>();
    /** The numbers from {@code first} up to {@code end}, padded with zeros to {@code width}. */
    private long first;
    private long end;
    private int width;

    UsedReferences(Resources resources) {
        this.memory = new FileMemory(resources, "the control numbers of one group");
    }

    boolean contains(String reference) {
        long number = numberOf(reference);
        return (number >= first && number < end && isPadded(reference)) || others.contains(reference);
    }

    void add(String reference) {
        long number = numberOf(reference);
        if (number >= 0 && first == end) {
            first = number;
            end = number + 1;
            width = reference.length();
        } else if (number == end && isPadded(reference)) {
            end++;
        } else if (!contains(reference)) {
            memory.reserve(ENTRY_BYTES + reference.length());
            others.add(reference);
        }
    }

    void clear() {
        end = first;
        others.clear();
        memory.close();
    }

    private boolean isPadded(String digits) {
        return digits.length() == width || (digits.length() > width && digits.charAt(0) != '0');
    }

    /** -1 unless it is digits. */
    private static long numberOf(String reference) {
        return reference.length() <= MOST_DIGITS && StringUtils.isNumeric(reference) ? Long.parseLong(reference) : -1;
    }
}
