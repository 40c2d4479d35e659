/**
 * Outputs with {@code edit}. Start at {@link EditOperator}, which edits each row's message on a worker, before the
 * output or its gate takes the row. So a message that fails does so before anything of it is written.
 */
@NullMarked
package dev.clinker.engine.edit;

import org.jspecify.annotations.NullMarked;
