package dev.clinker.engine.combine;

import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.record.ByteBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries that meet all of a probe's bounds, lazily and in the order of their ordinals.
 *
 * <p>It is a segment tree in arrays: node {@code n} has the children {@code 2n} and {@code 2n + 1}, and the leaves are
 * the entries. Each node knows its earliest entry and, for each bound, the entry most likely to meet it. A search
 * passes over a node whose likeliest entry fails, and of the rest always opens the earliest. That prunes well because
 * the entries are sorted by their first bound, as in an interval tree.
 */
final class BoundsTree {
    static final int NONE = -1;

    private final Entries entries;
    private final Relation[] relations;
    private final int firstLeaf;
    private final int[] earliest;
    private final int[][] likeliest;
    /** By node, whether all its entries are removed; null until one is. */
    private boolean @Nullable [] emptied;

    BoundsTree(Entries entries, List<Relation> relations) {
        this.entries = entries;
        this.relations = relations.toArray(Relation[]::new);
        this.firstLeaf = entries.size();
        this.earliest = new int[firstLeaf];
        this.likeliest = new int[this.relations.length][firstLeaf];
        for (int node = firstLeaf - 1; node > 0; node--) {
            summarize(node, 2 * node, 2 * node + 1);
        }
    }

    /** Whether a value that compares so with another meets every bound that the other does, and perhaps more. */
    static boolean isLikelier(Relation relation, int order) {
        return order != 0 && relation.holds(order);
    }

    Search newSearch(Operands probe) {
        return new Search(probe);
    }

    /** For a tree that belongs to one thread. No search that starts later finds the entry. */
    void remove(int entry) {
        if (emptied == null) {
            emptied = new boolean[2 * firstLeaf];
        }
        emptied[firstLeaf + entry] = true;
        for (int node = (firstLeaf + entry) / 2; node > 0 && standsFor(entry, node); node /= 2) {
            int left = 2 * node;
            int right = left + 1;
            emptied[node] = emptied[left] && emptied[right];
            summarize(node, emptied[left] ? right : left, emptied[right] ? left : right);
        }
    }

    private boolean standsFor(int entry, int node) {
        boolean found = earliest[node] == entry;
        for (int[] ofBound : likeliest) {
            found |= ofBound[node] == entry;
        }
        return found;
    }

    private void summarize(int node, int leftChild, int rightChild) {
        int left = entryOf(earliest, leftChild);
        int right = entryOf(earliest, rightChild);
        earliest[node] = entries.ordinal(left) < entries.ordinal(right) ? left : right;
        for (int bound = 0; bound < relations.length; bound++) {
            left = entryOf(likeliest[bound], leftChild);
            right = entryOf(likeliest[bound], rightChild);
            boolean leftWins = isLikelier(relations[bound], entries.compareBound(bound, left, right));
            likeliest[bound][node] = leftWins ? left : right;
        }
    }

    private int entryOf(int[] summary, int node) {
        return node >= firstLeaf ? node - firstLeaf : summary[node];
    }

    private int earliestIn(int from, int to) {
        int best = NONE;
        for (int left = from + firstLeaf, right = to + firstLeaf; left < right; left /= 2, right /= 2) {
            if (left % 2 == 1) {
                best = earlierOf(best, left++);
            }
            if (right % 2 == 1) {
                best = earlierOf(best, --right);
            }
        }
        return best;
    }

    private int earlierOf(int entry, int node) {
        if (isEmptied(node)) {
            return entry;
        }
        int other = entryOf(earliest, node);
        return entry == NONE || entries.ordinal(other) < entries.ordinal(entry) ? other : entry;
    }

    private boolean isEmptied(int node) {
        return emptied != null && emptied[node];
    }

    /** Belongs to one thread. */
    final class Search {
        private final Operands probe;
        private final NodeQueue queue = new NodeQueue();
        /** The first entry, if it was found without the queue, and the stretch in which to look for the rest. */
        private int first = NONE;
        private boolean firstGiven;
        private int stretchStart;
        private int stretchEnd;

        private Search(Operands probe) {
            this.probe = probe;
        }

        /**
         * Over a stretch of entries that are sorted by their first bound. If that is the only one, as in an as-of join,
         * a binary search finds all that meet it. Most probes want only the earliest of those.
         */
        void start(int from, int to) {
            if (relations.length > 1) {
                startUnsorted(from, to);
                return;
            }
            stretchStart = from;
            stretchEnd = to;
            if (relations.length == 1 && probe.bound(0).length() > 0) {
                narrowStretch(relations[0], probe.bound(0));
            }
            queue.clear();
            first = earliestIn(stretchStart, stretchEnd);
            firstGiven = false;
        }

        /** Over any stretch of entries. */
        void startUnsorted(int from, int to) {
            first = NONE;
            queue.clear();
            for (int left = from + firstLeaf, right = to + firstLeaf; left < right; left /= 2, right /= 2) {
                if (left % 2 == 1) {
                    offer(left++);
                }
                if (right % 2 == 1) {
                    offer(--right);
                }
            }
        }

        /** The number of the next entry, or {@link #NONE}. */
        int next() {
            if (first != NONE) {
                if (!firstGiven) {
                    firstGiven = true;
                    return first;
                }
                startUnsorted(stretchStart, stretchEnd);
                next();
            }
            while (!queue.isEmpty()) {
                int node = queue.removeEarliest();
                if (node >= firstLeaf) {
                    return node - firstLeaf;
                }
                offer(2 * node);
                offer(2 * node + 1);
            }
            return NONE;
        }

        private void narrowStretch(Relation relation, ByteBuilder operand) {
            boolean lowMeetIt = relation.holds(-1);
            int low = stretchStart;
            int high = stretchEnd;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (relation.holds(entries.compareBound(0, middle, operand)) == lowMeetIt) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            if (lowMeetIt) {
                stretchEnd = low;
            } else {
                stretchStart = low;
            }
        }

        private void offer(int node) {
            if (isEmptied(node)) {
                return;
            }
            for (int bound = 0; bound < relations.length; bound++) {
                ByteBuilder operand = probe.bound(bound);
                int entry = entryOf(likeliest[bound], node);
                if (operand.length() > 0 && !relations[bound].holds(entries.compareBound(bound, entry, operand))) {
                    return;
                }
            }
            queue.add(node, entries.ordinal(entryOf(earliest, node)));
        }
    }
}
