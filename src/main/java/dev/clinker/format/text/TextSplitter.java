package dev.clinker.format.text;

import dev.clinker.format.SplittableReader;
import dev.clinker.format.SplittableReader.Extent;
import dev.clinker.format.SplittableReader.Scan;
import dev.clinker.format.SplittableReader.Split;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Cuts text into splits of whole records, and numbers them.
 *
 * <p>The file is divided into equal ranges, and each is scanned as if a record started at its first line. The scans are
 * then chained from the top of the file, and one counts only if it starts where the one before it ended. So a guess
 * that fell inside a quoted cell is found out, and that range is scanned again from its true start.
 */
final class TextSplitter implements SplittableReader.Splitter {
    private final Split whole;
    private final long splitBytes;
    /** The last range needs no scan, since nothing follows it. */
    private final int scannedRanges;
    private final Map<Long, Extent> byStart = new HashMap<>();
    private final Map<Integer, Extent> latestOfRange = new HashMap<>();

    /** @param whole all the records of the file */
    TextSplitter(Split whole, long mostBytes) {
        this.whole = whole;
        // Of one size, so that no worker idles beside a long split while another has had a short one.
        this.splitBytes = Math.max(1, Math.ceilDiv(whole.bytes(), Math.max(1, Math.ceilDiv(whole.bytes(), mostBytes))));
        this.scannedRanges = Math.toIntExact(Math.max(0, whole.bytes() - 1) / splitBytes);
    }

    @Override
    public List<Scan> scansNeeded() {
        if (latestOfRange.isEmpty()) {
            return IntStream.range(0, scannedRanges)
                    .mapToObj(range -> new Scan(startOf(range), startOf(range + 1), range == 0))
                    .toList();
        }
        List<Scan> needed = new ArrayList<>();
        long at = whole.start();
        while (rangeOf(at) < scannedRanges) {
            int range = rangeOf(at);
            Extent found = byStart.get(at);
            if (found == null) {
                needed.add(new Scan(at, startOf(range + 1), true));
                // A wrong guess nearly always comes right within its range, so the chain can be checked on from there.
                found = Objects.requireNonNull(latestOfRange.get(range));
            }
            if (found.metFault() || found.end() <= at) {
                break;
            }
            at = found.end();
        }
        return needed;
    }

    @Override
    public void add(Scan scan, Extent found) {
        latestOfRange.put(rangeOf(scan.from()), found);
        if (found.start() < scan.until()) {
            byStart.put(found.start(), found);
        }
    }

    /** The split in which a scan met a fault runs to the file's end, and its reader reports the fault. */
    @Override
    public List<Split> splits() {
        List<Split> splits = new ArrayList<>();
        long at = whole.start();
        long records = 0;
        long line = whole.line();
        for (Extent found = byStart.get(at); found != null && isFollowed(found); found = byStart.get(at)) {
            splits.add(new Split(at, found.end(), found.end() - at, records, line));
            at = found.end();
            records += found.records();
            line += found.lines();
        }
        splits.add(new Split(at, whole.end(), whole.end() - at, records, line));
        return splits;
    }

    private boolean isFollowed(Extent found) {
        return !found.metFault() && found.end() > found.start() && found.end() < whole.end();
    }

    private long startOf(int range) {
        return whole.start() + range * splitBytes;
    }

    private int rangeOf(long position) {
        return Math.toIntExact((position - whole.start()) / splitBytes);
    }
}
