package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.SortFieldConfig;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.SortField;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Finds the columns that a key names as {@code QUALIFIER.COLUMN}, or bare. A wrong one is reported and left out. */
final class QualifiedColumns {
    private final Site site;
    private final List<String> qualifiers;

    QualifiedColumns(Site site, List<Spanned<String>> qualifiers) {
        this.site = site;
        this.qualifiers = qualifiers.stream().map(Spanned::value).toList();
    }

    /** The input that a name's qualifier stands for or, if it has none, the only one with such a column. */
    OptionalInt inputOf(Spanned<String> name, String key) {
        OptionalInt named = qualifierOf(name);
        int[] having = IntStream.range(0, qualifiers.size())
                .filter(input -> qualifiers.size() == 1 || flow(input).schema().indexOf(name.value()) >= 0)
                .toArray();
        if (named.isPresent() || having.length == 1) {
            return named.isPresent() ? named : OptionalInt.of(having[0]);
        }
        if (site.inputs().stream().noneMatch(input -> input.flow().open())) {
            site.diagnostics().error(Code.INVALID_VALUE, name.span(),
                    "`%s` names `%s`, which does not say whose column it is".formatted(key, name.value()))
                    .help("write `QUALIFIER.COLUMN`; the qualifiers are " + Suggestions.list(qualifiers));
        }
        return OptionalInt.empty();
    }

    List<KeyColumn> columns(List<Spanned<String>> names, int input, String key) {
        return names.stream().flatMap(name -> column(name, input, key).stream()).toList();
    }

    List<SortField> order(List<SortFieldConfig> fields, int input, String key) {
        return fields.stream()
                .flatMap(field -> column(field.field(), input, key)
                        .map(column -> new SortField(column, field.descending(), field.nulls()))
                        .stream())
                .toList();
    }

    private Optional<KeyColumn> column(Spanned<String> name, int input, String key) {
        Flow flow = flow(input);
        int named = qualifierOf(name).orElse(-1);
        String bare = named == input ? StringUtils.substringAfter(name.value(), '.') : name.value();
        if (flow.schema().indexOf(bare) >= 0) {
            return new KeyColumns(site, flow).column(new Spanned<>(bare, name.span()), key);
        }
        if (!flow.open() && site.hasRoomForErrors()) {
            String qualifier = qualifiers.get(input);
            site.diagnostics().error(Code.INVALID_VALUE, name.span(),
                    "`%s` names `%s`, which is not a column of `%s`".formatted(key, name.value(), qualifier))
                    .help("here it takes only columns of `%s`".formatted(qualifier))
                    .suggest(named >= 0 && named != input ? "" : bare, flow.schema().names());
        }
        return Optional.empty();
    }

    private OptionalInt qualifierOf(Spanned<String> name) {
        int input = name.value().contains(".")
                ? qualifiers.indexOf(StringUtils.substringBefore(name.value(), '.'))
                : -1;
        return input < 0 ? OptionalInt.empty() : OptionalInt.of(input);
    }

    private Flow flow(int input) {
        return site.inputs().get(input).flow();
    }
}
