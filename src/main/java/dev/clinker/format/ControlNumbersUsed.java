package dev.clinker.format;

import org.jspecify.annotations.Nullable;

/**
 * The first and last control numbers in one file, from which a caller makes those of its next job.
 *
 * @param groups null if the file has none
 */
public record ControlNumbersUsed(Range interchanges, @Nullable Range groups) {

    /** In the order written, and as written, but without the zeros that pad an ISA13. */
    public record Range(String first, String last) {

        /** @param before null for the first number */
        public static Range extended(@Nullable Range before, String number) {
            return new Range(before == null ? number : before.first, number);
        }
    }
}
