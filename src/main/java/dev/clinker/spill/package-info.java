/**
 * Keeps rows within a job's memory budget, going to disk when it is short.
 *
 * <p>Start at {@link Exchange}, on which every node that groups or looks up by key stands. {@link SpillSpace} makes a
 * {@link Spool} for rows that only wait, and an {@link ExternalSort} for those that must be ordered.
 * {@link KeyEncoder} turns values into keys for sorting, for a {@link KeyTable} and for {@link Partitions}.
 *
 * <p>Whatever holds a job's state belongs to the job's thread. Workers fill buffers of their own and decode chunks,
 * whose bytes never change. A failure of the disk is an unchecked {@link SpillFailure}.
 */
@NullMarked
package dev.clinker.spill;

import org.jspecify.annotations.NullMarked;
