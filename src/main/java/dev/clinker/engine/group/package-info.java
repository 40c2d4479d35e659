/**
 * What the nodes that sort, or that judge a row by its group, have in common.
 *
 * <p>Start at {@link Groups}. Whole rows wait in a spool, in input order. Only short notes of them go through an
 * exchange, whose partitions are sorted into groups and scanned. What the scan finds goes back to each row as its
 * <em>marks</em>: further values after its columns. The rows then run in input order, so rejects keep that order and no
 * group is ever held in memory.
 */
@NullMarked
package dev.clinker.engine.group;

import org.jspecify.annotations.NullMarked;
