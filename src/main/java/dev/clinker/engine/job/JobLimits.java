package dev.clinker.engine.job;

import java.time.Duration;

/**
 * The server's bounds on one run. Sizes are in bytes.
 *
 * @param memory the cap on the pipeline's own {@code memory.limit}
 * @param disk for outputs, rejects and spill files together
 * @param minFreeDisk what those must leave free on the volume of the scratch directory
 * @param expandedSize the most that one compressed upload may expand to
 * @param recordSteps the CXL work for one record
 * @param files how many files its outputs may make
 */
public record JobLimits(
        long memory,
        long disk,
        long minFreeDisk,
        Duration time,
        int recordSize,
        long expandedSize,
        long recordSteps,
        int files) {}
