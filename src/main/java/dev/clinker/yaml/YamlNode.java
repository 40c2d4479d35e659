package dev.clinker.yaml;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import java.util.List;
import java.util.Optional;

/** A YAML value, with aliases and merges resolved. The spans of whatever an alias brings lie at that alias. */
public sealed interface YamlNode {

    Span span();

    /** The value of a key, if this is a mapping that has it. */
    default Optional<YamlNode> member(String key) {
        return this instanceof Mapping mapping ? mapping.find(key).map(Entry::value) : Optional.empty();
    }

    /** @param source the text without quotes or escapes, but with any {@code $$} as written */
    record Scalar(SourceText source, CoreType type, Span span) implements YamlNode {

        public String text() {
            return source.text();
        }

        /** Whether nothing at all is written, as after the colon of {@code key:}. */
        boolean isOmitted() {
            return type == CoreType.NULL && text().isEmpty();
        }
    }

    record Sequence(List<YamlNode> items, Span span) implements YamlNode {
        public Sequence {
            items = List.copyOf(items);
        }
    }

    /**
     * @param entries in written order, no key twice
     * @param complete false if a key or a merge was broken, so that a key which seems absent may not be
     */
    record Mapping(List<Entry> entries, boolean complete, Span span) implements YamlNode {
        public Mapping {
            entries = List.copyOf(entries);
        }

        static Mapping empty(Span span) {
            return new Mapping(List.of(), true, span);
        }

        /** Searches the entries one by one. */
        public Optional<Entry> find(String key) {
            return entries.stream().filter(entry -> entry.key().value().equals(key)).findFirst();
        }
    }

    /** Stands for a value whose error is already reported, such as an undefined alias. */
    record Invalid(Span span) implements YamlNode {}

    record Entry(Spanned<String> key, YamlNode value) {}
}
