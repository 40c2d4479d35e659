/** Outputs with {@code acknowledge}. Start at {@link AcknowledgeOperator}. */
@NullMarked
package dev.clinker.engine.acknowledge;

import org.jspecify.annotations.NullMarked;
