/**
 * Runs the outputs that build messages: those with {@code set}, and in {@link AcknowledgeOperator} those with
 * {@code acknowledge}.
 *
 * <p>Start at {@link dev.clinker.engine.build.BuildOperator}. {@link dev.clinker.engine.build.BlockOrder} brings the
 * rows of each block together, with exchanges and a sort. {@link dev.clinker.engine.build.MessageAssembler} evaluates
 * the blocks of one message and hands them to the format, and {@link dev.clinker.engine.build.MessageFiles} writes the
 * messages that are sound. No message need fit in memory.
 */
@NullMarked
package dev.clinker.engine.build;

import org.jspecify.annotations.NullMarked;
