/**
 * Jobs as rows of the database, in SQL that SQLite and PostgreSQL both run.
 *
 * <p>Start at {@link JobRepository}. Every change of status is one conditional update, so servers need no other lock.
 */
@NullMarked
package dev.clinker.service.job.store;

import org.jspecify.annotations.NullMarked;
