/**
 * What X12 and EDIFACT share: segments that end in a terminator, in messages, in groups, in interchanges.
 *
 * <p>Start at {@link InterchangeReader} and {@link InterchangeWriter}. Each format supplies its {@link Envelopes}, and
 * the reading and writing of the one header that sets the {@link InterchangeDelimiters}.
 */
@NullMarked
package dev.clinker.format.edi.interchange;

import org.jspecify.annotations.NullMarked;
