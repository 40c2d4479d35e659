package dev.clinker.engine.correlation;

import dev.clinker.record.Row;

/** Some of the rows of one spool. */
interface RowSubset extends AutoCloseable {

    boolean holds(Row row);

    /** Whether it goes by counting: it must then be asked once for each row, in order, on the job's thread. */
    boolean isOrdered();

    @Override
    void close();
}
