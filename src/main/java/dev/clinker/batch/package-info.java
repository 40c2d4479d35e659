/**
 * Rows in columns, a thousand or so at a time, so that the work on each value is a tight loop that allocates nothing.
 *
 * <p>Start at {@link Batch}, whose columns are {@link Vector}s. A reader that has only rows gives them through
 * {@link BatchCursor#of}, and code that needs a row asks the batch for one. Both forms always hold the same values.
 */
@NullMarked
package dev.clinker.batch;

import org.jspecify.annotations.NullMarked;
