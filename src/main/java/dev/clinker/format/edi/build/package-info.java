/**
 * Turns the values of an output's {@code set} into segments, for all four message formats.
 *
 * <p>With the plan, {@link dev.clinker.format.edi.build.BlockSegments} sorts the paths of each block into
 * {@link dev.clinker.format.edi.build.SegmentTemplate}s. In a job, a template hands a block's values to a
 * {@link dev.clinker.format.edi.build.SegmentSpeller}, for which every character of a value is data.
 */
@NullMarked
package dev.clinker.format.edi.build;

import org.jspecify.annotations.NullMarked;
