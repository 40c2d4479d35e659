/**
 * Lowers the checked graph to stages that run one after another.
 *
 * <p>Start at {@link Stages}. No node ever waits for another while rows flow: where an input must wait its turn, its
 * rows go to a spool that a later stage replays. So no graph can deadlock, whatever its size.
 * {@link Placement} says how a cluster shares out each node.
 */
@NullMarked
package dev.clinker.plan.stage;

import org.jspecify.annotations.NullMarked;
