/**
 * Has Apache Spark run the tasks of a large job.
 *
 * <p>Start at {@link SparkCluster}. Spark itself is in another process, the driver, which {@link SparkDriver} starts
 * and talks to. In each executor, {@link TaskHost} opens the job's files and compiles its pipeline again.
 */
@NullMarked
package dev.clinker.service.cluster;

import org.jspecify.annotations.NullMarked;
