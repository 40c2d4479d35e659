package dev.clinker.plan.graph;

/** The rows of its partition that a row's totals see: itself, and so many before and after it. */
public record WindowFrame(long preceding, long following) {}
