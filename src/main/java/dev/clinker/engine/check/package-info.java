/**
 * The check node. Start at {@link CheckOperator}.
 *
 * <p>Each rule has a {@link RuleEvaluator}, which is made of what aggregates and joins use: a rule about keys is an
 * exchange, and a condition has accumulators. {@link CheckResults} fails the job once every check has been judged.
 */
@NullMarked
package dev.clinker.engine.check;

import org.jspecify.annotations.NullMarked;
