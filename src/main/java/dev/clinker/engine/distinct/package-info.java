/**
 * The memory of a program's {@code distinct} statements. Start at {@link Distinct}.
 *
 * <p>Rows stream while the keys fit in memory. From then on they wait, and the program is rehearsed over them once for
 * each statement, whose keys are sorted to find the first of each. A last run, for real, is told the verdicts.
 *
 * <p>A rehearsal stops at its statement, and so cannot know how the rest of the program would leave a {@code $pipeline}
 * variable. A program that uses one of its own before a {@code distinct} has {@link StreamingKeys} instead.
 */
@NullMarked
package dev.clinker.engine.distinct;

import org.jspecify.annotations.NullMarked;
