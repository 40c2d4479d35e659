package dev.clinker.plan.graph;

import dev.clinker.record.Type;
import dev.clinker.record.Value;
import org.jspecify.annotations.Nullable;

/**
 * One of {@code pipeline.vars}.
 *
 * @param defaultValue null if each job must supply the value
 * @param isPublic whether its value may be shown
 */
public record Variable(String name, Type type, @Nullable Value defaultValue, boolean isPublic) {}
