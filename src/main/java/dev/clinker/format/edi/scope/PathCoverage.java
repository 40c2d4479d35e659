package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.segment.SegmentId;
import java.util.LinkedHashSet;
import java.util.Set;

/** Which columns have found a segment in a file, and which ids it has, for telling of a path that finds nothing. */
public final class PathCoverage {
    private static final int MOST_IDS = 1000;
    private static final int RECENT_IDS = 509;

    private final boolean[] found;
    private final Set<String> ids = new LinkedHashSet<>();
    /** By hash. It spares nearly every segment a look into the set. */
    private final long[] recent = new long[RECENT_IDS];

    PathCoverage(int columns) {
        this.found = new boolean[columns];
    }

    public boolean hasFound(int column) {
        return found[column];
    }

    public Set<String> ids() {
        return ids;
    }

    void found(int column) {
        found[column] = true;
    }

    void read(long id) {
        int slot = Math.floorMod(id, RECENT_IDS);
        if (recent[slot] != id && ids.size() < MOST_IDS) {
            recent[slot] = id;
            ids.add(SegmentId.text(id));
        }
    }
}
