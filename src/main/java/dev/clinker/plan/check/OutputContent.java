package dev.clinker.plan.check;

import dev.clinker.format.WritePlan;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.OutputKind;
import dev.clinker.plan.graph.OutputNode.WrittenFields;
import java.util.List;
import java.util.Optional;

/**
 * What an output writes, whatever its paths. A part is missing only if an error is reported.
 *
 * @param lineage of each column of the {@code fields}
 */
record OutputContent(Optional<OutputKind> kind, Optional<WrittenFields> fields, Optional<WritePlan> plan,
        List<Lineage> lineage) {}
