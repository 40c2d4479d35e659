package dev.clinker.engine.window;

import dev.clinker.cxl.check.AggregateFunction;
import dev.clinker.cxl.check.WindowFunction;
import dev.clinker.engine.accumulate.Accumulator;
import dev.clinker.engine.group.Failures;
import dev.clinker.engine.group.GroupMarks;
import dev.clinker.plan.graph.WindowFrame;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.RecordFile;
import dev.clinker.spill.SpillSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers the calls that see a frame, in constant time for each row and for a frame of any length.
 *
 * <p>The frame is a queue made of two stacks. Rows enter the back one, which has a running total. When a row must leave
 * and the front one is empty, they all move there, each as the total of itself and the rows behind it. So nothing is
 * ever subtracted, and a result is just what an aggregate of the frame's rows would give.
 */
final class Frames {
    private final WindowFrame frame;
    private final GroupMarks marks;
    private final SpillSpace space;
    private final Sliding[] calls;
    /** The indexes of the rows that wait for those following them, as a queue of the same kind. */
    private final Stack waitingBack = new Stack();
    private final Stack waitingFront = new Stack();
    private @Nullable RecordFile overflow;
    /** How many of the partition's rows have entered the frame, been answered, and left it. */
    private long entered;
    private long answered;
    private long left;

    Frames(WindowFrame frame, List<WindowSite> sites, GroupMarks marks, SpillSpace space) {
        this.frame = frame;
        this.marks = marks;
        this.space = space;
        this.calls = sites.stream().filter(site -> site.reach() == Reach.FRAME).map(Sliding::new)
                .toArray(Sliding[]::new);
    }

    /** Takes the partition's next row. */
    void add(long index, Value[] note) {
        for (Sliding call : calls) {
            call.enter(note);
        }
        entered++;
        if (frame.following() == 0) {
            answer(index);
            return;
        }
        waitingBack.push(new IntValue(index));
        if (entered - answered > frame.following()) {
            answer(longestWaiting());
        }
    }

    void endPartition() {
        while (answered < entered) {
            answer(longestWaiting());
        }
        for (Sliding call : calls) {
            call.clear();
        }
        entered = 0;
        answered = 0;
        left = 0;
    }

    void close() {
        if (overflow != null) {
            overflow.close();
        }
    }

    private long longestWaiting() {
        if (waitingFront.isEmpty()) {
            while (!waitingBack.isEmpty()) {
                waitingFront.push(waitingBack.pop());
            }
        }
        return ((IntValue) waitingFront.pop()).value();
    }

    private void answer(long index) {
        boolean slides = answered++ > frame.preceding();
        left += slides ? 1 : 0;
        for (Sliding call : calls) {
            if (slides) {
                call.leave();
            }
            call.mark(index);
        }
    }

    /** One call's frame. */
    private final class Sliding {
        private final WindowSite site;
        private final Stack back = new Stack();
        private final Stack front = new Stack();
        private final Total backTotal;
        private final Total scratch;
        /** Of the last row whose argument failed, and that row's number. */
        private Value failure = Value.NULL;
        private long failedRow = -1;

        Sliding(WindowSite site) {
            AggregateFunction function = AggregateFunction.valueOf(site.function().name());
            this.site = site;
            this.backTotal = new Total(function);
            this.scratch = new Total(function);
        }

        void enter(Value[] note) {
            if (!(site.failure(note) instanceof NullValue)) {
                failure = site.failure(note);
                failedRow = entered;
            }
            Value value = site.function() == WindowFunction.COUNT ? BoolValue.TRUE : Values.detach(site.value(note));
            back.push(value);
            backTotal.add(value);
        }

        void leave() {
            if (front.isEmpty()) {
                while (!back.isEmpty()) {
                    scratch.reset();
                    scratch.add(back.pop());
                    if (!front.isEmpty()) {
                        scratch.merge(front.peek());
                    }
                    front.push(scratch.save());
                }
                backTotal.reset();
            }
            front.pop();
        }

        void mark(long index) {
            if (failedRow >= left) {
                marks.set(index, site.firstMark(), Value.NULL, failure);
                return;
            }
            if (!front.isEmpty()) {
                scratch.reset();
                scratch.merge(front.peek());
                scratch.merge(backTotal.save());
            }
            try {
                marks.set(index, site.firstMark(), (front.isEmpty() ? backTotal : scratch).result());
            } catch (RecordFailure unfit) {
                marks.set(index, site.firstMark(), Value.NULL, Failures.pack(unfit));
            }
        }

        void clear() {
            back.clear();
            front.clear();
            backTotal.reset();
            failedRow = -1;
        }
    }

    /** One group's state, which starts again by moving on to an unused group of its accumulator. */
    private static final class Total {
        private static final int GROUPS = 256;
        private static final int MOST_BYTES = 64 * 1024;

        private final AggregateFunction function;
        private final Value[] argument = new Value[1];
        private Accumulator states;
        private int group;

        Total(AggregateFunction function) {
            this.function = function;
            this.states = unused(function);
        }

        void reset() {
            if (++group == GROUPS || states.byteSize() > MOST_BYTES) {
                states = unused(function);
                group = 0;
            }
        }

        void add(Value value) {
            argument[0] = value;
            states.add(group, argument, 0);
        }

        void merge(Value saved) {
            states.merge(group, saved);
        }

        Value save() {
            return states.save(group);
        }

        Value result() {
            return states.result(group);
        }

        private static Accumulator unused(AggregateFunction function) {
            Accumulator states = Accumulator.of(function);
            states.grow(GROUPS);
            return states;
        }
    }

    /** A stack of which only the top is in memory. */
    private final class Stack {
        private static final int MOST_BYTES = 64 * 1024;

        private final List<Value> top = new ArrayList<>();
        /** Where the parts below the top are in the file. */
        private final Deque<Long> below = new ArrayDeque<>();
        private long pushedBytes;

        boolean isEmpty() {
            return top.isEmpty() && below.isEmpty();
        }

        void push(Value value) {
            if (top.isEmpty()) {
                pushedBytes = 0;
            } else if (pushedBytes > MOST_BYTES) {
                if (overflow == null) {
                    overflow = new RecordFile(space);
                }
                below.push(overflow.add(new ArrayValue(top)));
                top.clear();
                pushedBytes = 0;
            }
            top.add(value);
            pushedBytes += Long.BYTES + Values.retainedSize(value);
        }

        Value peek() {
            if (top.isEmpty()) {
                top.addAll(((ArrayValue) Objects.requireNonNull(overflow).read(below.pop())).items());
            }
            return top.getLast();
        }

        Value pop() {
            peek();
            return top.removeLast();
        }

        void clear() {
            top.clear();
            below.clear();
        }
    }
}
