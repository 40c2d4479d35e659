/**
 * Edits HL7, X12 and EDIFACT messages in place, so that whatever no rule sets keeps its bytes.
 *
 * <p>A reader's {@link MessageKeeper} leaves each message in its row, as a {@link KeptMessage}. Start at
 * {@link MessageEditPlan}, which runs an output's rules on it and writes it inside the envelopes that it came in. What
 * differs by format is an {@link EditDialect}.
 */
@NullMarked
package dev.clinker.format.edi.edit;

import org.jspecify.annotations.NullMarked;
