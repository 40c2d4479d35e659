/**
 * The aggregate node.
 *
 * <p>Start at {@link AggregateOperator}. Workers turn each record into an entry ({@link EntryLayout}) and, where that
 * pays, aggregate their chunk's entries first ({@link PartialAggregate}). An exchange brings each group's entries
 * together for the {@link FinalAggregate}, which answers a group's first entry with its results, so the groups come
 * back in the order they were first seen.
 */
@NullMarked
package dev.clinker.engine.aggregate;

import org.jspecify.annotations.NullMarked;
