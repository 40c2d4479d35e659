package dev.clinker.engine.combine;

import java.util.Arrays;

/** A binary heap of a tree's nodes by ordinal, which unlike the JDK's boxes nothing. */
final class NodeQueue {
    private static final int FIRST_CAPACITY = 32;

    private int[] nodes = new int[FIRST_CAPACITY];
    private long[] ordinals = new long[FIRST_CAPACITY];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        size = 0;
    }

    void add(int node, long ordinal) {
        if (size == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * size);
            ordinals = Arrays.copyOf(ordinals, 2 * size);
        }
        int hole = size++;
        while (hole > 0 && ordinals[(hole - 1) / 2] > ordinal) {
            hole = move((hole - 1) / 2, hole);
        }
        nodes[hole] = node;
        ordinals[hole] = ordinal;
    }

    int removeEarliest() {
        int earliest = nodes[0];
        size--;
        int hole = 0;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            int earlier = child + 1 < size && ordinals[child + 1] < ordinals[child] ? child + 1 : child;
            if (ordinals[earlier] >= ordinals[size]) {
                break;
            }
            hole = move(earlier, hole);
        }
        move(size, hole);
        return earliest;
    }

    /** Gives the hole that it leaves. */
    private int move(int from, int to) {
        nodes[to] = nodes[from];
        ordinals[to] = ordinals[from];
        return from;
    }
}
