/**
 * Runs the service's tasks on Apache Spark, which schedules, shuffles, broadcasts and retries them.
 *
 * <p>Start at {@link dev.clinker.spark.Driver}. Nothing here knows pipelines or records: a task is a call into the
 * service's own jar, and only the JDK's types cross.
 */
@NullMarked
package dev.clinker.spark;

import org.jspecify.annotations.NullMarked;
