package dev.clinker.plan.graph;

/** What is rejected when one of a source's records fails: {@code dlq_granularity}. */
public enum Granularity {
    RECORD,
    MESSAGE,
    DOCUMENT
}
