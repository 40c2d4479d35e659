package dev.clinker.format.nested;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.OutputBlocks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The paths of one block of an XML or JSON output, nested, with the places of its inner blocks among them. It is a flat
 * list of steps, so that a writer can stop at such a place and go on later.
 *
 * @param <N> what the format makes of an element or member
 * @param innerAt for each level that can stand directly in it, the number of the step before which that level's blocks
 *        stand
 */
public record BlockTree<N>(N self, List<Step<N>> steps, Map<Integer, Integer> innerAt) {

    /** @param node that is entered, put or left */
    record Step<N>(Action action, N node) {}

    enum Action {
        ENTER,
        PUT,
        LEAVE
    }

    /** What a format makes of names. A name's position is that of its item in the level. */
    public interface Syntax<N> {
        /** The block's own element or object, whose members are given. */
        N block(int level, String name, NameTree members, NameFaults faults);

        /** A member that holds a value or further members. */
        N member(int level, NameTree tree, NameFaults faults);

        /** What stands around all the blocks of an inner level; null if nothing does. */
        @Nullable
        N around(NameTree level, NameFaults faults);

        /** Whether the member is a part of the node that has it, as an attribute is, and so needs no step. */
        default boolean isPartOfParent(NameTree member) {
            return false;
        }
    }

    /** One for each level. */
    public static <N> List<BlockTree<N>> of(OutputBlocks blocks, Syntax<N> syntax, Diagnostics diagnostics) {
        return IntStream.range(0, blocks.levels().size())
                .mapToObj(level -> new Planner<>(blocks, level, syntax, diagnostics).plan())
                .toList();
    }

    private static final class Planner<N> {
        private final OutputBlocks blocks;
        private final int level;
        private final Syntax<N> syntax;
        private final NameFaults faults;
        /** The items, then the levels whose blocks can stand directly in this one. */
        private final List<Spanned<String>> names = new ArrayList<>();
        private final int items;
        private final List<Step<N>> steps = new ArrayList<>();
        private final Map<Integer, Integer> innerAt = new HashMap<>();

        Planner(OutputBlocks blocks, int level, Syntax<N> syntax, Diagnostics diagnostics) {
            this.blocks = blocks;
            this.level = level;
            this.syntax = syntax;
            blocks.levels().get(level).items().forEach(item -> names.add(item.path()));
            this.items = names.size();
            for (OutputBlocks.Level inner : blocks.levels().subList(level + 1, blocks.levels().size())) {
                names.add(inner.name());
                if (!inner.mayBeAbsent()) {
                    break;
                }
            }
            this.faults = (name, message) -> diagnostics.error(Code.INVALID_NAME, spanOf(name),
                    StringUtils.substringBefore(message, "; rename"));
        }

        BlockTree<N> plan() {
            OutputBlocks.Level own = blocks.levels().get(level);
            int[] order = Stream.of(IntStream.range(0, own.firstAfter()), IntStream.range(items, names.size()),
                    IntStream.range(own.firstAfter(), items)).flatMapToInt(range -> range).toArray();
            NameTree root = NameTree.of(names.stream().map(Spanned::value).toList(), order, faults);
            addMembers(root);
            String name = NameTree.steps(own.name().value()).getLast();
            return new BlockTree<>(syntax.block(level, name, root, faults), List.copyOf(steps), innerAt);
        }

        private void addMembers(NameTree parent) {
            for (NameTree member : parent.members()) {
                if (member.position() >= items) {
                    addInner(member);
                } else if (!syntax.isPartOfParent(member)) {
                    addMember(member);
                }
            }
        }

        private void addMember(NameTree member) {
            Optional<NameTree> inner = member.members().stream().filter(next -> !syntax.isPartOfParent(next))
                    .findFirst();
            N node = syntax.member(level, member, faults);
            if (inner.isEmpty()) {
                steps.add(new Step<>(Action.PUT, node));
            } else if (member.hasValue()) {
                faults.clash(member, inner.get());
            } else {
                steps.add(new Step<>(Action.ENTER, node));
                addMembers(member);
                steps.add(new Step<>(Action.LEAVE, node));
            }
        }

        private void addInner(NameTree member) {
            member.members().stream().findFirst().ifPresent(below -> faults.report(below.name(),
                    "`%s` lies in the level `%s`; put it in that level's block".formatted(below.name(),
                            member.name())));
            N around = syntax.around(member, faults);
            if (around != null) {
                steps.add(new Step<>(Action.ENTER, around));
            }
            innerAt.put(level + 1 + member.position() - items, steps.size());
            if (around != null) {
                steps.add(new Step<>(Action.LEAVE, around));
            }
        }

        private Span spanOf(String name) {
            return names.reversed().stream().filter(each -> each.value().equals(name)).findFirst().map(Spanned::span)
                    .orElse(blocks.levels().get(level).name().span());
        }
    }
}
