package dev.clinker.format.edi.scope;

import dev.clinker.format.Resources;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the segments of one message after another into rows of {@link GatheredValues}. After each call, take all the
 * rows that {@link #poll} has. Belongs to the job's thread.
 */
public final class RowGatherer implements AutoCloseable {
    private final RowPlan plan;
    private final SourceFile file;
    private final Resources resources;
    private final Map<ScopeRules, SegmentRoles> rolesByRules = new HashMap<>();
    private final RowQueue finished;
    private final PathCoverage sightings;
    private @Nullable MessageScope scope;

    public RowGatherer(RowPlan plan, SourceFile file, Resources resources) {
        this.plan = plan;
        this.file = file;
        this.resources = resources;
        this.finished = new RowQueue(resources.spill());
        this.sightings = new PathCoverage(plan.columns().size());
    }

    /**
     * @param headers the segments around the message that are in scope for all its rows
     * @param line where the message starts
     */
    public void begin(ScopeRules rules, List<Segment> headers, long line) {
        SegmentRoles roles = rolesByRules.computeIfAbsent(rules, unseen -> new SegmentRoles(plan, unseen));
        scope = new MessageScope(plan, roles, file, resources, finished, sightings);
        headers.forEach(header -> sightings.read(header.id()));
        scope.begin(headers, line);
    }

    public void add(Segment segment) throws IOException {
        sightings.read(segment.id());
        Objects.requireNonNull(scope).add(segment);
    }

    public void end() throws IOException {
        Objects.requireNonNull(scope).end();
    }

    /** The next finished row, whose origin gives only its line; null if the next is not finished yet. */
    public @Nullable Row poll() throws IOException {
        return finished.poll();
    }

    public PathCoverage sightings() {
        return sightings;
    }

    @Override
    public void close() {
        finished.close();
        if (scope != null) {
            scope.discard();
        }
    }
}
