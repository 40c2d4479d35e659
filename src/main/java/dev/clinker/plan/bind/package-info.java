/**
 * Joins a compiled plan with what one job brings: its input files and the values of its variables.
 *
 * <p>Start at {@link PlanBinder}. Only the names and sizes of the files are read, and no message shows a variable's
 * value.
 */
@NullMarked
package dev.clinker.plan.bind;

import org.jspecify.annotations.NullMarked;
