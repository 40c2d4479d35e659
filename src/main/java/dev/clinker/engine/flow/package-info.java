/**
 * How rows move through a stage: in parallel, and committed in order.
 *
 * <p>The job's thread cuts chunks and hands each to a worker, which pushes its batches through a {@link Task}: one
 * {@link Step} for each node that they reach. A worker only fills buffers of the task's own. The job's thread then
 * commits the tasks in chunk order, so no result depends on threads or on where chunks were cut.
 *
 * <p>To add a kind of node, start at {@link Operator}.
 */
@NullMarked
package dev.clinker.engine.flow;

import org.jspecify.annotations.NullMarked;
