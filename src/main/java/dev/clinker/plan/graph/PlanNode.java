package dev.clinker.plan.graph;

import dev.clinker.cxl.check.Reads;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.stream.Stream;

/** One checked node. */
public sealed interface PlanNode
        permits SourceNode, TransformNode, RouteNode, MergeNode, AggregateNode, ReshapeNode, CullNode,
        CombineNode, EnvelopeNode, CheckNode, LookupNode, OutputNode {

    String name();

    /** Of its name in the pipeline. */
    Span span();

    /** Its {@code type} in the pipeline. */
    String type();

    /** What it reads, in declared order. */
    List<Port> inputs();

    /** The inputs whose rows' origins and documents go on with its own rows. */
    default List<Port> originsFrom() {
        return inputs();
    }

    /** Of all its CXL. */
    default Stream<Reads> reads() {
        return Stream.empty();
    }

    /** The columns of the rows that leave it by its first port; for an output, those that it writes. */
    Schema schema();

    /** The same for any port. */
    default Schema schema(int port) {
        return schema();
    }

    /**
     * Whether the rows of its first port are new records, each of which needs a {@link HiddenColumns#IDENTITY} of its
     * own.
     */
    default boolean makesRecords() {
        return false;
    }

    /** The names of the ways out. The empty name is the one that a reference to the bare node means. */
    default List<String> ports() {
        return List.of("");
    }

    /** How a pipeline names one of its ports: {@code NODE} or {@code NODE.PORT}. */
    default String reference(int port) {
        String portName = ports().get(port);
        return portName.isEmpty() ? name() : name() + "." + portName;
    }
}
