package dev.clinker.format.edi;

/**
 * What the rest of a pipeline needs of a source's messages.
 *
 * @param rejectedWhole whether a message in a broken envelope is rejected, and reading goes on
 * @param echoed whether their segments are written as rows, in their own format
 * @param edited whether they reach an output with {@code edit}
 * @param acknowledged whether an output answers them
 */
public record MessageUse(boolean rejectedWhole, boolean echoed, boolean edited, boolean acknowledged) {

    public static final MessageUse PLAIN = new MessageUse(false, false, false, false);
}
