package dev.clinker.service.job;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request for a job says outside its body.
 *
 * @param output a name that the pipeline must have among its outputs
 */
public record JobOptions(@Nullable String idempotencyKey, @Nullable String output, Map<String, String> labels) {}
