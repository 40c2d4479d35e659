package dev.clinker.cxl.builtin;

import dev.clinker.diagnostic.Code;
import org.jspecify.annotations.Nullable;

/**
 * Why a call can never work: a diagnostic that lacks only its place.
 *
 * @param argument the position of the argument at fault, or {@link #WHOLE_CALL}
 */
public record CallError(Code code, int argument, String message, @Nullable String help) {
    public static final int WHOLE_CALL = -1;
}
