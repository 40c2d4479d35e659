package dev.clinker.yaml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Diagnostics.Report;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.YamlNode.Invalid;
import dev.clinker.yaml.YamlNode.Mapping;
import dev.clinker.yaml.YamlNode.Scalar;
import dev.clinker.yaml.YamlNode.Sequence;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The circumstances in which one value is read.
 *
 * @param subject what messages call the value, such as "an item of `exclude`"
 * @param verbatim whether dollar signs are ordinary characters here
 */
record Reading(Diagnostics diagnostics, String subject, boolean verbatim) {
    /** Past this many errors nothing more is read, or a megabyte of mistakes would make far more in messages. */
    static final int MAX_ERRORS = 1000;

    Reading ofKey(String name) {
        return new Reading(diagnostics, ValueText.quote(name), verbatim);
    }

    Reading ofItem() {
        return new Reading(diagnostics, "an item of " + subject, verbatim);
    }

    Reading inNode(String name) {
        return new Reading(diagnostics.in(name), subject, verbatim);
    }

    Reading asWritten() {
        return new Reading(diagnostics, subject, true);
    }

    boolean isExhausted() {
        return diagnostics.errorCount() > MAX_ERRORS;
    }

    Optional<SourceText> text(Scalar scalar) {
        return verbatim ? Optional.of(scalar.source()) : Dollars.resolve(scalar.source(), this);
    }

    /** Reports that {@code node} is not what {@code shape} takes, unless it has a more basic fault. */
    void wrongShape(YamlNode node, Shape<?> shape) {
        if (node instanceof Invalid || (node instanceof Scalar scalar && text(scalar).isEmpty())) {
            return;
        }
        diagnostics.error(Code.WRONG_SHAPE, node.span(),
                subject + " must be " + shape.expected() + ", but " + describe(node))
                .help(helpWithShape(node, shape));
    }

    Report unknownKey(Spanned<String> key, Keys around) {
        return diagnostics.error(Code.UNKNOWN_KEY, key.span(),
                "unknown key " + ValueText.quote(key.value()) + " in " + around.title());
    }

    void invalid(Span span, String complaint) {
        diagnostics.error(Code.INVALID_VALUE, span, subject + " " + complaint);
    }

    private static @Nullable String helpWithShape(YamlNode node, Shape<?> shape) {
        if (node instanceof Scalar scalar && !scalar.text().isEmpty() && shape.fits(unquoted(scalar))) {
            return "remove the quotes";
        }
        if (!(node instanceof Sequence) && shape.fits(new Sequence(List.of(), node.span()))) {
            return "write a list as `[a, b]`, or with `- ` before each item";
        }
        if (node instanceof Sequence list && !list.items().isEmpty() && shape.fits(list.items().getFirst())) {
            return list.items().getFirst() instanceof Mapping
                    ? "write its keys one below the other, without `- `"
                    : "write one value, without brackets or `- `";
        }
        return shape.keys().map(keys -> keys.outline().orElseGet(() -> Keys.listing(keys.declarations()))).orElse(null);
    }

    private static Scalar unquoted(Scalar scalar) {
        return new Scalar(scalar.source(), CoreType.ofPlain(scalar.text()), scalar.span());
    }

    private static String describe(YamlNode node) {
        return switch (node) {
            case Scalar scalar when scalar.text().isEmpty() -> "is empty";
            case Scalar scalar ->
                (scalar.type() == CoreType.STR ? "is the text " : "is ") + ValueText.quote(scalar.text());
            case Sequence sequence -> "is a list";
            case Mapping mapping -> "is a mapping";
            case Invalid invalid -> "is broken";
        };
    }

    /**
     * The two meanings of a dollar sign in a value: {@code $$} is one {@code $}, and <code>${NAME}</code> is refused.
     */
    private static final class Dollars {
        private static final Pattern SIGN = Pattern
                .compile("\\$\\$|\\$\\{([A-Za-z_][A-Za-z0-9_]*+)(?:\\}|:-[^}$]*+\\}?)");

        private Dollars() {}

        /** The text with each {@code $$} halved; empty, with errors reported, if it refers to the environment. */
        static Optional<SourceText> resolve(SourceText written, Reading reading) {
            String text = written.text();
            if (text.indexOf('$') < 0) {
                return Optional.of(written);
            }
            StringBuilder resolved = new StringBuilder();
            IntStream.Builder halved = IntStream.builder();
            boolean refused = false;
            int copied = 0;
            Matcher sign = SIGN.matcher(text);
            while (sign.find()) {
                if (sign.group(1) == null) {
                    resolved.append(text, copied, sign.start() + 1);
                    halved.add(resolved.length() - 1);
                    copied = sign.end();
                } else {
                    refused = true;
                    refuse(sign.group(1), written.span(sign.start(), sign.end()), reading);
                }
            }
            resolved.append(text, copied, text.length());
            return refused
                    ? Optional.empty()
                    : Optional.of(new HalvedText(resolved.toString(), written, halved.build().toArray()));
        }

        private static void refuse(String name, Span span, Reading reading) {
            if (!reading.isExhausted()) {
                reading.diagnostics()
                        .error(Code.NOT_SUPPORTED, span,
                                "reading " + ValueText.quote(name) + " from the environment is not supported")
                        .help("declare it under `pipeline.vars`, send it in the job's `vars` and read it in CXL as "
                                + ValueText.quote("$vars." + name) + "; for a plain `$`, write `$$`");
            }
        }

        /** @param halved the indexes into {@code text} of the dollar signs that are written twice */
        private record HalvedText(String text, SourceText written, int[] halved) implements SourceText {

            @Override
            public Span span(int start, int end) {
                return written.span(writtenIndex(start), writtenIndex(end));
            }

            private int writtenIndex(int index) {
                int found = Arrays.binarySearch(halved, index);
                return index + (found >= 0 ? found : -found - 1);
            }
        }
    }
}
