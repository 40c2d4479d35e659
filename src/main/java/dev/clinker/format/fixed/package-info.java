/**
 * Fixed-width text, in which every field has its place in the record.
 *
 * <p>Start at {@link FixedInput} and {@link FixedOutput}. Both turn a schema into a {@link RecordLayout}, whose
 * positions count what {@link PositionUnit} says.
 */
@NullMarked
package dev.clinker.format.fixed;

import org.jspecify.annotations.NullMarked;
