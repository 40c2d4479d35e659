package dev.clinker.yaml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One mapping, with each of its declared keys already read. A key is absent, well-formed or broken; a broken key's
 * error is already reported, so say nothing that would follow from it.
 */
public final class Fields {
    private final Span span;
    private final Diagnostics diagnostics;
    private final Map<DeclaredKey<?>, Spanned<?>> values = new HashMap<>();
    private final Map<String, Span> keySpans = new HashMap<>();
    private final Map<String, Spanned<String>> variants = new HashMap<>();
    private final Set<String> broken = new HashSet<>();
    private final int errorsBefore;

    Fields(Span span, Diagnostics diagnostics) {
        this.span = span;
        this.diagnostics = diagnostics;
        this.errorsBefore = diagnostics.errorCount();
    }

    /**
     * The value, or the default if the key is absent or broken. When there is neither, this <em>does not return</em>:
     * the reader that was given to {@link Keys} ends, and the mapping is broken. So call it only within that reader,
     * and after the checks that can do without this key; {@link #find} never ends the reader.
     */
    public <T> T get(Key<T> key) {
        return spanned(key).value();
    }

    /** Empty if the key is absent or broken. */
    public <T> Optional<T> get(OptionalKey<T> key) {
        return find(key).map(Spanned::value);
    }

    /** Like {@link #get(Key)}, with the value's place. A default lies at the whole mapping. */
    public <T> Spanned<T> spanned(Key<T> key) {
        return find(key)
                .or(() -> key.fallback().map(fallback -> new Spanned<>(fallback, span)))
                .orElseThrow(() -> new Abandoned("`" + key + "` has no value"));
    }

    /** The value, if it is written and well-formed. An absent section has the value of an empty one. */
    @SuppressWarnings("unchecked") // Only put() stores values, each under a key of its own type.
    public <T> Optional<Spanned<T>> find(DeclaredKey<T> key) {
        return Optional.ofNullable((Spanned<T>) values.get(key));
    }

    /** The word that chose a {@linkplain Keys#variant variant}, in its main spelling, even if the rest is broken. */
    public Optional<Spanned<String>> variant(Key<?> key) {
        return Optional.ofNullable(variants.get(key.name()));
    }

    /** Whether the user wrote the key: well-formed, broken or misspelt. */
    public boolean has(DeclaredKey<?> key) {
        return keySpans.containsKey(key.name());
    }

    /** Whether a mistake keeps the key's value from being known: it is ill-formed, misspelt or missing. */
    public boolean isBroken(DeclaredKey<?> key) {
        return broken.contains(key.name());
    }

    /** Whether anything in this mapping, at any depth, has been found wrong so far. */
    public boolean hasErrors() {
        return !broken.isEmpty() || diagnostics.errorCount() > errorsBefore;
    }

    /** Where the key itself is written; the whole mapping if it is absent. */
    public Span keySpan(DeclaredKey<?> key) {
        return keySpans.getOrDefault(key.name(), span);
    }

    /** Refuses each of these keys that is written, since it means nothing beside {@code key}. */
    public void refuseBeside(DeclaredKey<?> key, List<String> others, String help) {
        for (String other : others) {
            Span place = keySpans.get(other);
            if (place != null) {
                diagnostics.error(Code.CONFLICT, place, "`" + other + "` does not go with `" + key.name() + "`")
                        .help(help);
            }
        }
    }

    public Span span() {
        return span;
    }

    public Diagnostics diagnostics() {
        return diagnostics;
    }

    <T> Optional<T> readWith(Function<Fields, Optional<T>> reader) {
        try {
            return reader.apply(this);
        } catch (Abandoned neededBrokenKey) {
            if (broken.isEmpty()) {
                throw new IllegalStateException("the reader asked for a key of another mapping", neededBrokenKey);
            }
            return Optional.empty();
        }
    }

    /** Records what reading a key gave; empty means that it is broken. */
    <T> void put(DeclaredKey<T> key, Optional<T> value, Span place) {
        value.ifPresentOrElse(found -> values.put(key, new Spanned<>(found, place)), () -> markBroken(key.name()));
    }

    void putVariant(String name, Spanned<String> word) {
        variants.put(name, word);
    }

    void markWritten(String name, Span keySpan) {
        keySpans.put(name, keySpan);
    }

    void markBroken(String name) {
        broken.add(name);
    }
}
