/**
 * What the writers of HL7, X12, EDIFACT and SWIFT share: which columns they take, how values are spelled, how segments
 * become bytes, and the options that give or echo a header.
 *
 * <p>Start at {@link MessageWritePlan}. Every fault of a row fails the job, since a message must not lose a segment.
 *
 * <p>An output with {@code set} builds its segments instead. With the plan, {@link BlockSegments} sorts the paths of
 * each block into {@link SegmentTemplate}s. In a job, a template hands a block's values to a {@link SegmentSpeller},
 * for which every character of a value is data.
 */
@NullMarked
package dev.clinker.format.edi.write;

import org.jspecify.annotations.NullMarked;
