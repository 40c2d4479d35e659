/**
 * Gathers the values of business rows from a stream of segments, for all four message formats.
 *
 * <p>Start at {@link RowGatherer}. A message falls into nested blocks, by the source's {@link RowPlan} and the
 * {@link ScopeRules} of its format. A block keeps no segments, only its answer for each column. A finished row travels
 * outwards through the blocks around it, and each fills in what is still open; nothing travels inwards or sideways, so
 * no row sees an earlier line, patient or message. A block that a later segment may still change holds the rows back,
 * on disk if need be.
 */
@NullMarked
package dev.clinker.format.edi.scope;

import org.jspecify.annotations.NullMarked;
