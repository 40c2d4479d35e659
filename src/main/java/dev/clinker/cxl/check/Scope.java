package dev.clinker.cxl.check;

import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the CXL of one node may name. The components are described at the methods of {@link Builder}.
 *
 * @param node the node's name, unique in the plan
 */
public record Scope(
        String node,
        Schema input,
        boolean open,
        boolean openVariables,
        boolean sourceless,
        Set<String> upstream,
        Map<String, Type> vars,
        @Nullable Map<String, Constant> config,
        List<ScopedVariable> variables,
        Map<String, ? extends Collection<String>> sections,
        Function<String, Set<String>> varsBehind) {

    /** A composition's parameter. Its value may be null. */
    public record Constant(Type type, Value value) {}

    public static Builder builder(String node, Schema input) {
        return new Builder(node, input);
    }

    /** Whatever is not set is empty. Collections are not copied, and their order decides between suggestions. */
    public static final class Builder {
        private final String node;
        private final Schema input;
        private boolean open;
        private boolean openVariables;
        private boolean sourceless;
        private Set<String> upstream = Set.of();
        private Map<String, Type> vars = Map.of();
        private @Nullable Map<String, Constant> config;
        private List<ScopedVariable> variables = List.of();
        private Map<String, ? extends Collection<String>> sections = Map.of();
        private Function<String, Set<String>> varsBehind = column -> Set.of();

        private Builder(String node, Schema input) {
            this.node = node;
            this.input = input;
        }

        /**
         * Whether a mistake that is already reported left it uncertain what lies upstream. An unknown column, scoped
         * variable or {@code $doc} field then has the type {@code ERROR} and gives no diagnostic.
         */
        public Builder open(boolean uncertain) {
            open = uncertain;
            return this;
        }

        /** Whether such a mistake lies in a declaration of variables, so that an unknown one gives no diagnostic. */
        public Builder openVariables(boolean uncertain) {
            openVariables = uncertain;
            return this;
        }

        /** Whether rows may come from no source, as below an aggregate, which makes {@code $source} nullable. */
        public Builder sourceless(boolean possibly) {
            sourceless = possibly;
            return this;
        }

        /** The nodes upstream, since {@code orders.total} may mean the column {@code total}. */
        public Builder upstream(Set<String> nodes) {
            upstream = nodes;
            return this;
        }

        /** The members of {@code $vars}. */
        public Builder vars(Map<String, Type> types) {
            vars = types;
            return this;
        }

        /** The members of {@code $config}. Null but in the body of a composition. */
        public Builder config(@Nullable Map<String, Constant> parameters) {
            config = parameters;
            return this;
        }

        /** The scoped variables that this node, or one upstream, declares. */
        public Builder variables(List<ScopedVariable> visible) {
            variables = visible;
            return this;
        }

        /** From each {@code $doc} section that is provided upstream to its fields. */
        public Builder sections(Map<String, ? extends Collection<String>> fields) {
            sections = fields;
            return this;
        }

        /**
         * Gives the members of {@code $vars} whose values a column may give away, so that no message shows it. A scoped
         * variable goes by the name of its {@link ScopedVariable#column()}.
         */
        public Builder varsBehind(Function<String, Set<String>> byColumn) {
            varsBehind = byColumn;
            return this;
        }

        public Scope build() {
            return new Scope(node, input, open, openVariables, sourceless, upstream, vars, config, variables, sections,
                    varsBehind);
        }
    }
}
