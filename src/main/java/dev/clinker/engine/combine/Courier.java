package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.util.Arrays;
import java.util.List;

/**
 * Takes each trail of one chunk as far as it can go: to the next zone that it must visit, or to its end. A failure
 * only ends its trail, since an earlier trail of the driver record may settle the matter first.
 */
final class Courier {
    private static final long BEFORE_ALL = -1;

    private final CombineNode node;
    private final Trails trails;
    private final List<Matcher> matchers;
    private final Zones.Route[] routes;
    private final TrailBuffers buffers;

    Courier(CombineNode node, Trails trails, List<Matcher> matchers, List<Zones> zones, TrailBuffers buffers) {
        this.node = node;
        this.trails = trails;
        this.matchers = matchers;
        this.routes = new Zones.Route[matchers.size()];
        Arrays.setAll(routes, step -> zones.get(step).newRoute(matchers.get(step).probe()));
        this.buffers = buffers;
    }

    /** For the driver's records. */
    Receiver starting(Step step) {
        return buffers.filledBy(row -> enter(0, trails.start(row, step.nextPlace())));
    }

    /** For the trails that wait at a zone. */
    Receiver visiting(int step, Zone zone, Index index) {
        Matcher matcher = matchers.get(step);
        Matcher.Cursor cursor = matcher.over(index);
        boolean firstOnly = node.takesOnlyFirstMatch(step);
        return buffers.filledBy(trail -> {
            matcher.aim(trail);
            cursor.start();
            if (firstOnly) {
                keepBest(step, zone, better(step, cursor, trail));
            } else {
                branch(step, zone, cursor, trail);
            }
        });
    }

    /** Starts the trail on a step, and on those after it for as long as it can match nothing. */
    private void enter(int firstStep, Row trail) {
        for (int step = firstStep; step < routes.length; step++) {
            Zone zone;
            try {
                zone = matchers.get(step).aim(trail) ? routes[step].next(BEFORE_ALL, Long.MAX_VALUE) : null;
            } catch (RecordFailure failure) {
                buffers.end(trails.failedAt(trail, step));
                return;
            }
            if (zone != null) {
                buffers.send(zone, trail);
                return;
            }
            if (node.rules().onMiss() == CombineNode.OnMiss.SKIP) {
                buffers.end(trails.deadEnd(trail));
                return;
            }
        }
        buffers.end(trail);
    }

    /** The trail with this zone's first match or failure, unless it already holds an earlier one. */
    private Row better(int step, Matcher.Cursor cursor, Row trail) {
        Row trial = Trails.copy(trail);
        try {
            if (!cursor.advanceBefore(trails.place(trail, step), trial)) {
                return trail;
            }
            trails.setPlace(trial, step, cursor.place());
            return trial;
        } catch (RecordFailure failure) {
            trails.setPlace(trial, step, cursor.place());
            return trails.failedAt(trial, step);
        }
    }

    private void keepBest(int step, Zone zone, Row best) {
        Zone next = routes[step].next(zone.earliest(), trails.place(best, step));
        if (next != null) {
            buffers.send(next, best);
        } else if (trails.failedStep(best) >= 0) {
            buffers.end(best);
        } else if (trails.hasPlace(best, step)) {
            enter(step + 1, best);
        } else {
            miss(step, best);
        }
    }

    /** Starts a trail for each match. The one that goes on holds a place only to show that it is no miss. */
    private void branch(int step, Zone zone, Matcher.Cursor cursor, Row trail) {
        Row branch = Trails.copy(trail);
        try {
            while (cursor.advance(branch)) {
                trails.setPlace(branch, step, cursor.place());
                enter(step + 1, branch);
            }
        } catch (RecordFailure failure) {
            trails.setPlace(branch, step, cursor.place());
            buffers.end(trails.failedAt(branch, step));
        }
        Zone next = routes[step].next(zone.earliest(), Long.MAX_VALUE);
        if (next != null) {
            matchers.get(step).pad(branch);
            buffers.send(next, branch);
        } else if (!trails.hasPlace(branch, step)) {
            miss(step, trail);
        }
    }

    private void miss(int step, Row trail) {
        if (node.rules().onMiss() == CombineNode.OnMiss.SKIP) {
            buffers.end(trails.deadEnd(trail));
        } else {
            enter(step + 1, trail);
        }
    }
}
