package dev.clinker.engine.window;

import dev.clinker.engine.group.GroupMemory;
import dev.clinker.engine.group.GroupScan;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Feeds each partition's notes to the calls. */
final class PartitionScan implements GroupScan {

    private final WindowSite[] running;
    private final WindowSite[] whole;
    private final Measure[] runningStates;
    private final Measure[] wholeStates;
    private final Neighbours neighbours;
    private final @Nullable Frames frames;
    private final Results results;
    private final GroupMemory memory;
    private final KeyHash hashes;
    private long rows;

    PartitionScan(List<WindowSite> sites, Neighbours neighbours, @Nullable Frames frames, Results results,
            SpillSpace space, PlanNode node) {
        this.running = sites.stream().filter(site -> site.reach() == Reach.RUNNING).toArray(WindowSite[]::new);
        this.whole = sites.stream().filter(site -> site.reach() == Reach.WHOLE).toArray(WindowSite[]::new);
        this.runningStates = new Measure[running.length];
        this.wholeStates = new Measure[whole.length];
        this.neighbours = neighbours;
        this.frames = frames;
        this.results = results;
        this.memory = GroupMemory.ofCollected(space, node);
        this.hashes = space.keyHash();
    }

    @Override
    public Value[] add(long index, Value[] note, boolean tied) {
        if (rows++ == 0) {
            Arrays.setAll(runningStates, i -> Measure.of(running[i].function(), hashes));
            Arrays.setAll(wholeStates, i -> Measure.of(whole[i].function(), hashes));
        }
        neighbours.add(index, note);
        if (frames != null) {
            frames.add(index, note);
        }
        long bytes = 0;
        for (int i = 0; i < whole.length; i++) {
            wholeStates[i].take(whole[i].value(note), whole[i].failure(note), tied);
            bytes += wholeStates[i].byteSize();
        }
        memory.hold(bytes);
        Value[] marks = new Value[running.length * Results.MARKS];
        for (int i = 0; i < running.length; i++) {
            runningStates[i].take(running[i].value(note), running[i].failure(note), tied);
            Results.put(runningStates[i], marks, i * Results.MARKS);
        }
        return marks;
    }

    @Override
    public Value[] endGroup() {
        memory.release();
        Value[] marks = new Value[whole.length * Results.MARKS];
        for (int i = 0; i < whole.length; i++) {
            Results.put(wholeStates[i], marks, i * Results.MARKS);
            if (rows > 1) {
                results.holdIfLarge(marks, i * Results.MARKS);
            }
        }
        neighbours.endPartition();
        if (frames != null) {
            frames.endPartition();
        }
        rows = 0;
        return marks;
    }

    @Override
    public void finish() throws IOException {
        neighbours.finish();
        if (frames != null) {
            frames.close();
        }
    }
}
