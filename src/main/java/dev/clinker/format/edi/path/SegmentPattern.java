package dev.clinker.format.edi.path;

import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.ArrayUtils;

/** The segments that have one of the ids and pass the filter. */
public final class SegmentPattern {
    private final List<String> ids;
    private final long[] packedIds;
    private final Predicate<Segment> filter;

    public SegmentPattern(List<String> ids, Predicate<Segment> filter) {
        this.ids = List.copyOf(ids);
        this.packedIds = ids.stream().mapToLong(SegmentId::of).toArray();
        this.filter = filter;
    }

    public List<String> ids() {
        return ids;
    }

    public boolean hasId(long id) {
        return ArrayUtils.contains(packedIds, id);
    }

    public Predicate<Segment> filter() {
        return filter;
    }
}
