/**
 * Apache Parquet.
 *
 * <p>Start at {@link ParquetReader} and {@link ParquetWriter}. The footer's structures are those of parquet-java. Its
 * reader and writer are not used: they work a value at a time, hold a whole row group, and trust the sizes that a file
 * states. Here pages go straight to and from vectors on the workers, and every size is charged to the job before it is
 * allocated.
 */
@NullMarked
package dev.clinker.format.parquet;

import org.jspecify.annotations.NullMarked;
