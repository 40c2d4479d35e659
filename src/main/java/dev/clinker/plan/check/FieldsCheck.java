package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.table.LooseNames;
import dev.clinker.plan.config.FieldChoice;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.Exclusions;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.OutputNode.WrittenFields;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Works out which fields an output writes, from {@code include_unmapped}, {@code exclude} and {@code mapping}. */
final class FieldsCheck {
    private static final Set<Kind> CONTAINERS = Set.of(Kind.MAP, Kind.ARRAY, Kind.ANY);

    private final FieldChoice choice;
    private final Site site;
    private final Flow input;
    private final List<String> columns;
    private final boolean includeUnmapped;
    private final Exclusions exclusions;
    /** The names in {@code exclude}, as written. */
    private final Map<String, Span> excluded = new HashMap<>();
    private final Set<String> excludedColumns = new HashSet<>();
    /** The incoming names that the mapping reads. */
    private final Set<String> mapped = new HashSet<>();
    private final Map<String, CarriedFields.Expected> expected = new LinkedHashMap<>();
    private final List<Written> written = new ArrayList<>();
    private final List<String> unlisted = new ArrayList<>();

    /** @param span of its name in the mapping; nothing for a column that passes through */
    private record Written(String name, IncomingField field, Optional<Span> span) {}

    private FieldsCheck(FieldChoice choice, Site site) {
        this.choice = choice;
        this.site = site;
        this.input = site.input().flow();
        this.columns = input.schema().names();
        this.includeUnmapped = choice.includeUnmapped().orElse(true);
        this.exclusions = new Exclusions(choice.exclude().stream().map(Spanned::value).toList());
    }

    /** Nothing if a mistake, here or upstream, leaves them in doubt. */
    static Optional<WrittenFields> check(FieldChoice choice, Site site) {
        return new FieldsCheck(choice, site).check();
    }

    private Optional<WrittenFields> check() {
        int errors = site.diagnostics().errorCount();
        exclude();
        List<FieldChoice.Item> items = choice.mapping().map(FieldChoice.Mapping::items).orElse(List.of());
        boolean isList = choice.mapping().filter(FieldChoice.Mapping::isList).isPresent();
        items.forEach(item -> mapped.add(item.incoming().value()));
        if (isList) {
            writeListed(items);
        } else {
            writeRenamed(items);
        }
        if (choice.correlationKeys()) {
            writeCorrelationKeys(isList);
        }
        boolean certain = choice.whole() && !input.open() && site.diagnostics().errorCount() == errors;
        if (!checkNamesDiffer(certain) || !certain || !checkSomethingIsLeft()) {
            return Optional.empty();
        }
        boolean mustNameAll = isList && choice.includeUnmapped().isEmpty();
        if (mustNameAll && !unlisted.isEmpty()) {
            site.diagnostics().error(Code.UNLISTED_COLUMNS, choice.span(),
                    "neither `mapping` nor `exclude` names %s, so `include_unmapped` must be set"
                            .formatted(Suggestions.list(unlisted)))
                    .help("write `include_unmapped: false` to write only what is listed, or `true` to keep the rest");
            return Optional.empty();
        }
        return Optional.of(fields(mustNameAll));
    }

    /** Columns go as carried fields do, except that naming one exactly spares another that differs only in case. */
    private void exclude() {
        choice.exclude().forEach(name -> excluded.putIfAbsent(name.value(), name.span()));
        Set<String> exact = columns.stream().filter(excluded::containsKey).map(LooseNames::fold)
                .collect(Collectors.toSet());
        Set<String> used = new HashSet<>();
        for (String column : columns) {
            List<String> covering = exclusions.covering(column);
            String folded = LooseNames.fold(column);
            if (excluded.containsKey(column)
                    || covering.stream().anyMatch(name -> !name.equals(folded) || !exact.contains(name))) {
                excludedColumns.add(column);
                used.addAll(covering);
            }
        }
        for (Spanned<String> name : choice.exclude()) {
            if (!used.contains(LooseNames.fold(name.value())) && !liesWithinColumn(name)) {
                field(name, "exclude");
            }
        }
    }

    /** Reports a name such as {@code card.pan} where {@code card} is a column, all of which would be written. */
    private boolean liesWithinColumn(Spanned<String> name) {
        String column = StringUtils.substringBefore(name.value(), ".");
        int position = input.schema().indexOf(column);
        boolean within = position >= 0 && !excludedColumns.contains(column)
                && CONTAINERS.contains(input.schema().column(position).type().kind());
        if (within && site.hasRoomForErrors()) {
            site.diagnostics().error(Code.INVALID_VALUE, name.span(),
                    "`exclude` cannot take `%s` out of the column `%s`".formatted(name.value(), column))
                    .help("exclude `%s` as a whole, or emit it without that part in a transform".formatted(column));
        }
        return within;
    }

    private void writeListed(List<FieldChoice.Item> items) {
        for (FieldChoice.Item item : items) {
            if (!readsExcluded(item)) {
                field(item.incoming(), "mapping").ifPresent(field -> write(item, field));
            }
        }
        if (includeUnmapped) {
            columns.stream().filter(name -> !mapped.contains(name) && !excludedColumns.contains(name))
                    .forEach(unlisted::add);
            unlisted.forEach(this::passThrough);
        }
    }

    private void writeRenamed(List<FieldChoice.Item> items) {
        Set<String> kept = new LinkedHashSet<>(includeUnmapped ? columns : input.emitted());
        Map<String, List<FieldChoice.Item>> renames = items.stream()
                .filter(item -> !readsExcluded(item) && isRenameable(item.incoming(), kept))
                .collect(Collectors.groupingBy(item -> item.incoming().value()));
        for (String name : kept) {
            if (renames.containsKey(name)) {
                renames.get(name).forEach(item -> write(item, new IncomingField.At(input.schema().indexOf(name))));
            } else if (!excludedColumns.contains(name)) {
                passThrough(name);
            }
        }
    }

    /** After a list's items, or else where the rows have them, which is after the columns of their source. */
    private void writeCorrelationKeys(boolean isList) {
        int index = isList ? written.size() - unlisted.size() : 0;
        for (int position = 0; position < input.schema().size(); position++) {
            Column column = input.schema().column(position);
            if (!HiddenColumns.isKey(column)) {
                continue;
            }
            while (!isList && index < written.size() && isBefore(written.get(index), position)) {
                index++;
            }
            written.add(index++, new Written(column.name(), new IncomingField.At(position), Optional.empty()));
            if (input.schema().indexOf(column.name()) >= 0 && !excludedColumns.contains(column.name())) {
                site.diagnostics().error(Code.DUPLICATE_NAME, site.span(),
                        "`include_correlation_keys` writes `%s`, which is also a column".formatted(column.name()))
                        .help("add the column to `exclude`");
            }
        }
    }

    private static boolean isBefore(Written field, int position) {
        return field.field() instanceof IncomingField.At column && column.position() < position;
    }

    private boolean isRenameable(Spanned<String> name, Set<String> kept) {
        if (site.column(input, name, "mapping").isEmpty()) {
            return false;
        }
        if (!kept.contains(name.value()) && !input.open()) {
            site.diagnostics().error(Code.CONFLICT, name.span(), ("`mapping` renames `%s`, which is not written under "
                    + "`include_unmapped: false`, since it is not emitted").formatted(name.value()))
                    .help("write `mapping` as a list, which may name any column");
        }
        return kept.contains(name.value());
    }

    private boolean readsExcluded(FieldChoice.Item item) {
        Span exclusion = excluded.get(item.incoming().value());
        if (exclusion != null && site.hasRoomForErrors()) {
            site.diagnostics().error(Code.CONFLICT, item.incoming().span(),
                    "`mapping` reads `%s`, which `exclude` leaves out".formatted(item.incoming().value()))
                    .help("take it out of `exclude`; a field that `mapping` reads is not written a second time")
                    .related("excluded here", exclusion);
        }
        return exclusion != null;
    }

    private void write(FieldChoice.Item item, IncomingField field) {
        written.add(new Written(item.written().value(), field, Optional.of(item.written().span())));
    }

    private void passThrough(String column) {
        written.add(new Written(column, new IncomingField.At(input.schema().indexOf(column)), Optional.empty()));
    }

    /** A column, or else a carried field if a source has asked for those in writing. */
    private Optional<IncomingField> field(Spanned<String> name, String key) {
        int position = input.schema().indexOf(name.value());
        if (position >= 0) {
            return Optional.of(new IncomingField.At(position));
        }
        if (input.open() || input.provenance().namesCarried()) {
            expected.putIfAbsent(name.value(), new CarriedFields.Expected(name.value(), key, name.span(), columns));
            return Optional.of(new IncomingField.Named(name.value()));
        }
        site.reportUnknownColumn(input, name, key,
                "declare it in the source's `schema`, or write `on_unmapped: auto_widen` there if it is carried");
        return Optional.empty();
    }

    /** @param certain whether it is known which columns pass through */
    private boolean checkNamesDiffer(boolean certain) {
        int errors = site.diagnostics().errorCount();
        Map<String, Span> given = new HashMap<>();
        for (Written field : written) {
            Span first = field.span().map(span -> given.putIfAbsent(field.name(), span)).orElse(null);
            if (first != null && site.hasRoomForErrors()) {
                writtenTwice(field.name(), field.span().orElseThrow()).related("first written here", first);
            }
        }
        for (Written field : written) {
            Span clash = certain && field.span().isEmpty() ? given.get(field.name()) : null;
            if (clash != null) {
                writtenTwice(field.name(), clash).help(
                        "the column `%s` is written too; add it to `exclude`, or rename it".formatted(field.name()));
            }
        }
        return site.diagnostics().errorCount() == errors;
    }

    private Diagnostics.Report writtenTwice(String name, Span span) {
        return site.diagnostics()
                .error(Code.DUPLICATE_NAME, span, "`mapping` makes two fields named `%s`".formatted(name));
    }

    private boolean checkSomethingIsLeft() {
        if (written.isEmpty()) {
            site.diagnostics().error(Code.INVALID_VALUE, choice.span(),
                    "`exclude` leaves `%s` no column to write".formatted(site.name()));
        }
        return !written.isEmpty();
    }

    private WrittenFields fields(boolean mustNameAll) {
        Schema schema = new Schema(written.stream().map(each -> Column.of(each.name(), typeOf(each.field()))).toList());
        Set<String> withheld = new HashSet<>(columns);
        withheld.addAll(mapped);
        CarriedFields.Unnamed unnamed = CarriedFields.Unnamed.LEFT_OUT;
        if (includeUnmapped && !input.provenance().carriers().sources().isEmpty()) {
            unnamed = mustNameAll ? CarriedFields.Unnamed.REFUSED : CarriedFields.Unnamed.FOLLOWS;
        }
        return new WrittenFields(schema, written.stream().map(Written::field).toList(),
                new CarriedFields(unnamed, exclusions, withheld, new HashSet<>(schema.names()),
                        List.copyOf(expected.values())));
    }

    private Type typeOf(IncomingField field) {
        return switch (field) {
            case IncomingField.At column -> input.schema().column(column.position()).type();
            case IncomingField.Named unused -> Type.ANY;
        };
    }
}
