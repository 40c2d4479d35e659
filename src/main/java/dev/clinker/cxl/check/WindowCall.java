package dev.clinker.cxl.check;

import dev.clinker.diagnostic.Span;
import dev.clinker.record.Type;

/** One call of a window function. */
public record WindowCall(WindowFunction function, Type type, Span span) {}
