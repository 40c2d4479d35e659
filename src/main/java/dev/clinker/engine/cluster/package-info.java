/**
 * Runs one job on many machines, with the same operators and the same results.
 *
 * <p>Start at {@link Coordinator}. On the server it follows the plan's stages, makes a {@link Fragment} of tasks for
 * each, and takes in what they report. {@link TaskRun} is one task. Scheduling, shuffling and retrying are the {@link
 * Cluster}'s, and nothing here knows Spark.
 *
 * <p>A stream is a list of partitions, which laid end to end give the rows in the order of one machine. A row that is
 * shuffled by key takes its <em>place</em> along, its partition and its index there, and is sent back to it afterwards.
 */
@NullMarked
package dev.clinker.engine.cluster;

import org.jspecify.annotations.NullMarked;
