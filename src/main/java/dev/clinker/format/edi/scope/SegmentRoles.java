package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.scope.ScopeRules.ScopeRule;
import dev.clinker.format.edi.segment.SegmentId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** A source's {@link RowPlan} and one kind of message's {@link ScopeRules}, worked out into a table by id. */
final class SegmentRoles {
    private final Map<String, Role> byName = new HashMap<>();
    private final Role bystander = new Role();
    private final List<List<String>> levels;
    private final long[] ids;
    private final Role[] roles;
    private final int[][] lateByLevel;
    private final int[] lateInSummary;
    private int[] notInherited = {};
    private boolean recordIsLeaf;

    SegmentRoles(RowPlan plan, ScopeRules rules) {
        levels = levels(plan, rules);
        for (int level = 0; level < levels.size(); level++) {
            for (String id : levels.get(level)) {
                role(id).level = level;
            }
        }
        for (int column = 0; column < plan.columns().size(); column++) {
            listen(column, plan.columns().get(column).path());
        }
        recordIsLeaf = plan.runs() != null;
        if (!plan.rowPerMessage()) {
            rules.rules().forEach(this::apply);
        }

        ids = byName.keySet().stream().mapToLong(SegmentId::of).sorted().toArray();
        roles = Arrays.stream(ids).mapToObj(id -> role(SegmentId.text(id))).toArray(Role[]::new);
        lateByLevel = IntStream.range(0, levels.size()).mapToObj(this::joinedLate).toArray(int[][]::new);
        lateInSummary = byName.values().stream()
                .filter(role -> role.summary != null)
                .flatMapToInt(role -> IntStream.of(role.starts))
                .toArray();
    }

    Role of(long id) {
        int index = Arrays.binarySearch(ids, id);
        return index < 0 ? bystander : roles[index];
    }

    boolean isRecord(int level) {
        return level == levels.size() - 1;
    }

    /** Whether the record's segment opens no block. */
    boolean recordIsLeaf() {
        return recordIsLeaf;
    }

    /** The columns that only the row's own block can answer. */
    int[] notInherited() {
        return notInherited;
    }

    /** The columns that a block of this level may learn of after rows inside it are finished. */
    int[] lateAt(int level) {
        return lateByLevel[level];
    }

    /** The columns that the summary can answer. */
    int[] lateInSummary() {
        return lateInSummary;
    }

    private static List<List<String>> levels(RowPlan plan, ScopeRules rules) {
        if (plan.rowPerMessage()) {
            return List.of();
        }
        Stream<List<String>> around = plan.within() == null
                ? rules.defaultWithin().stream().map(List::of)
                : plan.within().stream();
        return Stream.concat(around.takeWhile(ids -> !ids.equals(plan.recordIds())), Stream.of(plan.recordIds()))
                .toList();
    }

    private void apply(ScopeRule rule) {
        Role role = role(rule.id());
        switch (rule) {
            case ScopeRule.Summary summary -> role.summary = summary;
            case ScopeRule.Nesting nesting -> role.nesting = nesting;
            case ScopeRule.ServesOne one ->
                role.usesUpOuter = role.level > 0 && role(one.outer()).level == role.level - 1;
            case ScopeRule.Joining late -> role.joins = role.level < 0 ? role(late.level()).level : Role.NO_LEVEL;
            case ScopeRule.Note note -> role.isNote = role.level < 0;
            case ScopeRule.NotInherited own -> {
                if (role.level < 0 || isRecord(role.level)) {
                    notInherited = ArrayUtils.addAll(notInherited, role.starts);
                }
            }
            case ScopeRule.Leaf leaf -> recordIsLeaf |= isRecord(role.level);
            case ScopeRule.HiddenLoop loop -> {
                role.loop = loop;
                role.loopOwner = role(loop.owner()).level;
            }
        }
    }

    private void listen(int column, SegmentPath path) {
        for (String id : path.first().ids()) {
            role(id).starts = ArrayUtils.add(role(id).starts, column);
        }
        path.ids().forEach(id -> role(id).columns = ArrayUtils.add(role(id).columns, column));
    }

    private int[] joinedLate(int level) {
        return byName.values().stream()
                .filter(role -> role.joins == level && !isRecord(level))
                .flatMapToInt(role -> IntStream.of(role.columns))
                .toArray();
    }

    private Role role(String id) {
        return byName.computeIfAbsent(id, unknown -> new Role());
    }

    /** All that the segments with one id do. Filled in by {@link SegmentRoles}, and not changed afterwards. */
    static final class Role {
        static final int NO_LEVEL = -1;

        /** The level whose blocks they open, from 0 for the outermost. */
        int level = NO_LEVEL;

        /** The level whose open block they join, in place of the innermost. */
        int joins = NO_LEVEL;

        /** Whether a second one closes the block of the level just outside. */
        boolean usesUpOuter;

        boolean isNote;
        ScopeRule.@Nullable Summary summary;
        ScopeRule.@Nullable Nesting nesting;

        ScopeRule.@Nullable HiddenLoop loop;
        /** The level in whose blocks they open that loop. */
        int loopOwner = NO_LEVEL;
        /** The columns whose path starts at them. */
        int[] starts = {};
        /** The columns whose path names them anywhere. */
        int[] columns = {};
    }
}
