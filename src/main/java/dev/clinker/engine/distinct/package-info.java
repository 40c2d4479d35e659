/**
 * What answers a program's {@code distinct} statements. Start at {@link Distinct}.
 *
 * <p>The rows wait in a spool. For each statement, the program is run up to it, and the keys go through an exchange
 * that says which row is the first with each. A last run, for real, is told these verdicts.
 *
 * <p>A run that stops at its statement cannot know how the rest of the program would leave a {@code $pipeline}
 * variable. A program that uses one of its own before a {@code distinct} streams past {@link SeenKeys} instead.
 */
@NullMarked
package dev.clinker.engine.distinct;

import org.jspecify.annotations.NullMarked;
