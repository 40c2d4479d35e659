package dev.clinker.format.edi.scope;

import dev.clinker.format.Resources;
import dev.clinker.format.edi.scope.ScopeRules.ScopeRule;
import dev.clinker.format.edi.scope.ScopeRules.Start;
import dev.clinker.format.edi.scope.SegmentRoles.Role;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.Carried;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The blocks of one message, opened and closed as its segments go by. Nothing of it outlives the message. */
final class MessageScope {
    /** About what an open block takes, and what it takes more for each column. */
    private static final int BLOCK_BYTES = 64;
    private static final int COLUMN_BYTES = 8;

    private final RowPlan plan;
    private final SegmentRoles roles;
    private final SourceFile file;
    private final Resources resources;
    private final RowQueue finished;
    private final PathCoverage sightings;
    private final OpenBlock summary;
    private final OpenBlock header;
    private final List<OpenBlock> open = new ArrayList<>();

    /** The block that an ordinary segment joins. */
    private OpenBlock current;

    /** The block whose row is not yet sent on its way, and the line of that row. */
    private @Nullable OpenBlock unsent;
    private long line;

    /** Whether only notes have come since the record segment. */
    private boolean afterRecord;
    /** The block that a level opened last, until a row lies in it. Only that one still learns from its loops. */
    private @Nullable OpenBlock newest;
    /** {@link #newest}, once one of its hidden loops has begun. */
    private @Nullable OpenBlock loopOwner;
    private long keptBytes;

    MessageScope(RowPlan plan, SegmentRoles roles, SourceFile file, Resources resources, RowQueue finished,
            PathCoverage sightings) {
        this.plan = plan;
        this.roles = roles;
        this.file = file;
        this.resources = resources;
        this.finished = finished;
        this.sightings = sightings;
        this.summary = OpenBlock.summary(newAnswers(), roles.lateInSummary(), resources.spill());
        this.header = OpenBlock.header(newAnswers(), summary);
        this.current = header;
    }

    void begin(List<Segment> headers, long firstLine) {
        for (Segment segment : headers) {
            join(header, segment, roles.of(segment.id()), Start.ANY);
        }
        if (plan.rowPerMessage()) {
            unsent = header;
            line = firstLine;
        }
    }

    void add(Segment segment) throws IOException {
        Role role = roles.of(segment.id());
        afterRecord &= role.isNote;
        ScopeRule.Summary rule = role.summary;
        boolean summarises = rule != null && rule.applies().test(segment);
        if (rule != null && summarises) {
            summarise(segment, role, rule.closesBlocks());
        }
        if (role.level == Role.NO_LEVEL) {
            if (!summarises && !opensLoop(segment, role)) {
                joinOpenBlock(segment, role);
            }
        } else if (roles.recordIsLeaf() && roles.isRecord(role.level)) {
            addLeaves(segment, role);
        } else {
            openBlock(segment, role);
        }
    }

    void end() throws IOException {
        sendRow();
        closeFrom(0);
        header.close(finished);
        summary.close(finished);
    }

    void discard() {
        open.forEach(OpenBlock::discard);
        header.discard();
        summary.discard();
    }

    private void summarise(Segment segment, Role role, boolean closesBlocks) throws IOException {
        if (closesBlocks) {
            sendRow();
            closeFrom(0);
            current = summary;
            loopOwner = null;
        }
        join(summary, segment, role, Start.ANY);
        summary.release(finished);
    }

    @SuppressWarnings("ReferenceEquality") // Blocks are told apart by identity.
    private void joinOpenBlock(Segment segment, Role role) throws IOException {
        if (loopOwner != null) {
            join(loopOwner, segment, role, Start.NONE);
        }
        OpenBlock block = role.joins == Role.NO_LEVEL
                ? current
                : Objects.requireNonNullElse(openAt(role.joins), current);
        if (block != loopOwner) {
            boolean mayStart = !block.isSummary() && (afterRecord || !role.isNote);
            join(block, segment, role, mayStart ? Start.ANY : Start.NONE);
            block.release(finished);
        }
    }

    /** False if the segment opens no hidden loop where it stands. */
    @SuppressWarnings("ReferenceEquality") // Blocks are told apart by identity.
    private boolean opensLoop(Segment segment, Role role) throws IOException {
        ScopeRule.HiddenLoop rule = role.loop;
        OpenBlock owner = rule == null ? null : openAt(role.loopOwner);
        if (rule == null || owner == null) {
            return false;
        }
        if (owner == newest) {
            loopOwner = owner;
            owner.answers().endSearchesExcept(rule.owner());
            join(owner, segment, role, rule.start());
        }
        // A loop needs a block of its own only for the rows that may lie in it.
        if (!roles.isRecord(owner.level())) {
            sendRow();
            closeFrom(owner.level() + 1);
            closeLoop();
            owner.stopHolding(finished);
            enter(owner.loop(newAnswers()), segment, role);
        }
        return true;
    }

    /** The rows wait in the block around them for the segments that follow. */
    private void addLeaves(Segment segment, Role role) throws IOException {
        if (role.loop != null) {
            closeLoop();
        }
        OpenBlock outer = innermost();
        outer.holdRows();
        newest = null;
        loopOwner = null;
        afterRecord = true;
        current = current.isSummary() ? current : outer;
        Consumer<Segment> send = run -> {
            BlockColumns own = newAnswers();
            own.add(run, role, Start.ANY, resources.recordSize());
            outer.pass(rowOf(own.values(), run.line()), finished);
        };
        if (plan.runs() == null) {
            send.accept(segment);
        } else {
            plan.runs().cut(segment, send);
        }
    }

    private void openBlock(Segment segment, Role role) throws IOException {
        sendRow();
        closeBefore(segment, role);
        OpenBlock outer = innermost();
        outer.stopHolding(finished);
        OpenBlock block = outer.inner(role.level, newAnswers(), roles.lateAt(role.level));
        if (role.nesting != null) {
            block.setKey(Values.detach(role.nesting.key().first(segment)));
        }
        enter(block, segment, role);
        newest = block;
        loopOwner = null;

        if (roles.isRecord(role.level)) {
            unsent = current;
            line = segment.line();
            afterRecord = true;
        }
    }

    private void enter(OpenBlock block, Segment first, Role role) {
        current = block;
        open.add(block);
        keptBytes += overhead(block);
        join(block, first, role, Start.ANY);
    }

    private void closeBefore(Segment segment, Role role) throws IOException {
        if (role.nesting == null) {
            closeFrom(role.level);
        } else {
            closeFrom(role.level + 1);
            Value parent = role.nesting.parent().first(segment);
            while (innermostIsAt(role.level) && !isParent(open.getLast(), parent)) {
                closeInnermost();
            }
        }
        if (role.loop != null) {
            closeLoop();
        }
        if (role.usesUpOuter && innermostIsAt(role.level - 1) && open.getLast().hasInner()) {
            closeInnermost();
        }
    }

    private void closeFrom(int level) throws IOException {
        while (!open.isEmpty() && open.getLast().level() >= level) {
            closeInnermost();
        }
    }

    private void closeLoop() throws IOException {
        if (innermost().isLoop()) {
            closeInnermost();
        }
    }

    private void closeInnermost() throws IOException {
        OpenBlock block = open.getLast();
        block.close(finished);
        open.removeLast();
        keptBytes -= overhead(block) + block.answers().bytes();
    }

    /** A record's block is the innermost, so it is complete as soon as any other block opens. */
    private void sendRow() {
        if (unsent != null) {
            unsent.pass(rowOf(unsent.answers().values().clone(), line), finished);
            unsent = null;
        }
    }

    /** @param values the answers of the row's own block */
    private Row rowOf(Value[] values, long firstLine) {
        for (int column : roles.notInherited()) {
            values[column] = GatheredValues.isOpen(values[column]) ? Value.NULL : values[column];
        }
        return new Row(values, Carried.NONE, new Origin(file, 0, firstLine));
    }

    private BlockColumns newAnswers() {
        return new BlockColumns(plan.columns(), sightings);
    }

    private void join(OpenBlock block, Segment segment, Role role, Start start) {
        keptBytes += block.answers().add(segment, role, start, resources.recordSize() - keptBytes);

        if (keptBytes > resources.recordSize()) {
            throw new LimitExceeded("the values and open loops of one row, up to line " + segment.line()
                    + ", take more than " + resources.recordSize() + " bytes", "record-size");
        }
    }

    private OpenBlock innermost() {
        return open.isEmpty() ? header : open.getLast();
    }

    private @Nullable OpenBlock openAt(int level) {
        for (OpenBlock block : open) {
            if (block.level() == level) {
                return block;
            }
        }
        return null;
    }

    private boolean innermostIsAt(int level) {
        return !open.isEmpty() && open.getLast().level() == level;
    }

    private long overhead(OpenBlock block) {
        int keyBytes = block.key() instanceof StringValue key ? key.byteLength() : 0;
        return BLOCK_BYTES + (long) COLUMN_BYTES * plan.columns().size() + keyBytes;
    }

    private static boolean isParent(OpenBlock block, Value parent) {
        return !(parent instanceof NullValue) && ControlNumbers.same(block.key(), parent);
    }
}
