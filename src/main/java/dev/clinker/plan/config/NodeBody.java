package dev.clinker.plan.config;

import dev.clinker.plan.graph.PlanNode;
import java.util.List;
import java.util.Optional;

/** The {@code config} of a node. */
public sealed interface NodeBody
        permits SourceConfig, TransformConfig, RouteConfig, MergeConfig, AggregateConfig, OutputConfig,
        ReshapeConfig, CullConfig, CombineConfig, EnvelopeConfig, CheckConfig, CallConfig, InputPortConfig {

    /** As {@link PlanNode#ports()} will have them; nothing if a mistake leaves them in doubt. */
    default Optional<List<String>> ports() {
        return Optional.of(List.of(""));
    }
}
