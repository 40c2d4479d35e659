package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.Shapes;
import java.util.List;

/**
 * The {@code input} of a node that names each of its inputs.
 *
 * @param qualifiers one for each reference of the wiring
 */
record QualifiedInputs(Wiring wiring, List<Spanned<String>> qualifiers) {
    static Key<MappingEntries<SourceText>> declare(Keys node) {
        return node.required("input", Shapes.mapOf(Shapes.SOURCE_TEXT),
                "From qualifier to the node to read, as `NODE` or `NODE.PORT`.");
    }

    /** @param tooFew the start of the message if there are fewer than {@code fewest} */
    static QualifiedInputs read(Fields node, Key<MappingEntries<SourceText>> key, int fewest, String tooFew) {
        MappingEntries<SourceText> inputs = Partial.entries(node, key);
        boolean complete = node.find(key).isPresent() && inputs.complete();
        if (complete && inputs.keys().size() < fewest) {
            node.diagnostics().error(Code.BAD_WIRING, node.keySpan(key), tooFew + ", but has " + inputs.keys().size())
                    .help("give each input a qualifier, as in `input: {o: orders, c: customers}`");
            complete = false;
        }
        List<MappingEntries.Entry<SourceText>> usable = inputs.spanned().stream()
                .filter(entry -> checkQualifier(entry.key(), node.diagnostics()))
                .toList();
        Wiring wiring = new Wiring(usable.stream().map(entry -> entry.value().value()).toList(),
                complete && usable.size() == inputs.keys().size());
        return new QualifiedInputs(wiring, usable.stream().map(MappingEntries.Entry::key).toList());
    }

    private static boolean checkQualifier(Spanned<String> qualifier, Diagnostics diagnostics) {
        if (!NameRules.check(qualifier, "qualifier", diagnostics)) {
            return false;
        }
        boolean usable = !qualifier.value().contains(".") && !qualifier.value().startsWith("$");
        if (!usable) {
            diagnostics.error(Code.INVALID_NAME, qualifier.span(),
                    "the qualifier `%s` in `input` may not hold a `.` or start with `$`".formatted(qualifier.value()))
                    .help("CXL names a column as `QUALIFIER.COLUMN`, so choose a plain word");
        }
        return usable;
    }
}
