/**
 * Reads and writes HL7 v2 in its usual encoding, with bars and carets.
 *
 * <p>Start at {@link Hl7Input} and {@link Hl7Output}. Reading goes from {@code SegmentCutter}, which knows line ends
 * and MLLP, to {@code Hl7Messages}, which knows character sets and batches; rows are then made by {@code format.edi}.
 *
 * <p>{@code Hl7Standard} has what each version defines, and {@code MessageCheck} checks a message against it. The
 * definitions are read off HAPI's empty structures, each on first use. HAPI is never shown a message, so it can neither
 * log one nor write a file, and a pipeline that checks nothing does not load it.
 */
@NullMarked
package dev.clinker.format.hl7;

import org.jspecify.annotations.NullMarked;
