/**
 * The combine node. Start at {@link CombineOperator}.
 *
 * <p>Every input but the driver is sorted by its lookup keys. If they all fit in memory, each becomes one
 * {@link Index} and the driver streams past them. If not, they are cut into {@link Zones} that do fit, which a
 * {@link SpilledJoin} indexes one at a time: a {@link FetchJoin} if the driver looks up small keys, and otherwise a
 * {@link TrailJoin}. In every case an {@link Assembler} gets the same {@link Matches} for each driver record, and it
 * alone decides what is written, dropped or rejected.
 */
@NullMarked
package dev.clinker.engine.combine;

import org.jspecify.annotations.NullMarked;
