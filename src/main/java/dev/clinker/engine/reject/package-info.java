/** What becomes of failed records. Start at {@link RejectHandler}. */
@NullMarked
package dev.clinker.engine.reject;

import org.jspecify.annotations.NullMarked;
