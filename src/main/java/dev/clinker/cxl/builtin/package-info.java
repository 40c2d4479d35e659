/**
 * CXL's methods. Each is declared once, as a {@link dev.clinker.cxl.builtin.Builtin} in the file of its family, and
 * the checker, the evaluator and the manual all work from that.
 *
 * <p>Start at {@link dev.clinker.cxl.builtin.Builtins#bind}, which checks a call at plan time and gives the
 * {@link dev.clinker.cxl.builtin.Call} that runs it. Nulls, run-time types and compiled arguments are dealt with there,
 * so a method's code sees only values that fit. That code owes {@link dev.clinker.cxl.builtin.WorkMeter} for any time
 * or memory that grows with its input, and asks before it allocates.
 *
 * <p>Knows nothing of CXL's syntax.
 */
@NullMarked
package dev.clinker.cxl.builtin;

import org.jspecify.annotations.NullMarked;
