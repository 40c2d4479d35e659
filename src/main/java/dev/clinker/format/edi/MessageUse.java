package dev.clinker.format.edi;

/**
 * What the rest of a pipeline needs of a source's messages.
 *
 * @param rejectedWhole whether a message in a broken envelope is rejected, and reading goes on
 * @param echoed whether they reach an output of their own format
 */
public record MessageUse(boolean rejectedWhole, boolean echoed) {
    public static final MessageUse PLAIN = new MessageUse(false, false);
}
