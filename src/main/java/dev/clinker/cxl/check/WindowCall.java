package dev.clinker.cxl.check;

import dev.clinker.diagnostic.Span;
import dev.clinker.record.Type;
import org.jspecify.annotations.Nullable;

/** One call of a window function. */
public record WindowCall(WindowFunction function, Type type, Span span) {}
