/**
 * The combine node. Start at {@link CombineOperator}.
 *
 * <p>Every input but the driver is a {@link BuildSide}. If they all fit in memory, each becomes a {@link JoinIndex} and
 * the driver streams past them. If not, the driver waits: an {@link ExchangeJoin} looks its keys up in an exchange,
 * and a {@link RangePartitionedJoin} takes what has no such keys, which is ranges and keys from an earlier match.
 *
 * <p>{@code match: one_to_one} always goes by an exchange, in which a {@link Pairing} chooses. {@link Unmatched} serves
 * the further ports.
 *
 * <p>A {@link BatchProbe} joins the everyday records a batch at a time. For all others, and whenever anything fails, a
 * {@link RowBuilder} gets one driver record's {@link Matches}, and decides what is written, dropped or rejected.
 */
@NullMarked
package dev.clinker.engine.combine;

import org.jspecify.annotations.NullMarked;
