/**
 * Records that fail together: correlation groups, whole messages and whole files.
 *
 * <p>{@link GroupTagger} marks each record of a source with its group. {@link FailedGroups} hears of every failure, and
 * a {@link FailedGroupFilter} keeps rows from a node until it is known which of them fall. Nothing here holds a group's
 * rows together, so neither the size nor the number of groups is bounded by memory.
 */
@NullMarked
package dev.clinker.engine.correlation;

import org.jspecify.annotations.NullMarked;
