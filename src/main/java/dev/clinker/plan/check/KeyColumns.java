package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.PartitionConfig;
import dev.clinker.plan.config.SortFieldConfig;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.SortField;
import dev.clinker.record.Kind;
import dev.clinker.yaml.Items;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Finds the columns that a node groups or sorts by. A wrong one is reported and left out. */
final class KeyColumns {

    private final Site site;
    private final Flow flow;

    KeyColumns(Site site, Flow flow) {
        this.site = site;
        this.flow = flow;
    }

    /** @param key the list's key in the pipeline */
    List<KeyColumn> groupKeys(Items<String> names, String key) {
        return site.withoutRepeats(names.spanned(), "`" + key + "` lists `%s` twice").stream()
                .flatMap(name -> column(name, key).stream())
                .toList();
    }

    List<SortField> order(List<SortFieldConfig> fields, String key) {
        return fields.stream()
                .flatMap(field -> column(field.field(), key)
                        .map(column -> new SortField(column, field.descending(), field.nulls()))
                        .stream())
                .toList();
    }

    Grouping grouping(PartitionConfig config) {
        return new Grouping(groupKeys(config.partitionBy(), "partition_by"), order(config.orderBy(), "order_by"));
    }

    Optional<KeyColumn> column(Spanned<String> name, String key) {
        OptionalInt position = site.column(flow, name, key);
        if (position.isEmpty()) {
            return Optional.empty();
        }
        Kind kind = flow.schema().column(position.getAsInt()).type().kind();
        if (kind == Kind.ARRAY || kind == Kind.MAP) {
            site.diagnostics().error(Code.TYPE_MISMATCH, name.span(),
                    "`%s` cannot use `%s`, whose type is %s".formatted(key, name.value(), kind))
                    .help("emit a single value from it in a transform before this node, and name that");
        }
        return Optional.of(new KeyColumn(name.value(), position.getAsInt(), kind));
    }
}
