package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.DeclaredSchema.Discriminator;
import dev.clinker.format.schema.DeclaredSchema.RecordType;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.DeclaredSchema.Trailer;
import dev.clinker.format.schema.Feature.Use;
import dev.clinker.format.text.Spaces;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A schema as a list of columns, or as one of the map forms. */
final class SchemaShapes {
    private static final Keys KEYS = new Keys("a schema")
            .outline("list the columns, each as in `- {name: id, type: int}`")
            .include(RecordsShapes.KEYS);
    private static final OptionalKey<DeclaredSchema> FIELDS = KEYS.optional("fields", ColumnLists.FIELDS,
            "Fixed-width: the older spelling of the list of columns.");
    private static final OptionalKey<DeclaredSchema.Form> GENERATED = KEYS.optional("generated",
            new Keys("`generated`").readAs(fields -> new DeclaredSchema.Generated()),
            "HL7, X12, EDIFACT and SWIFT: a text column for each position of a segment. Write `generated: {}`.");

    static final Shape<DeclaredSchema> SCHEMA = Shapes.either(ColumnLists.COLUMNS, KEYS.tryReadAs(SchemaShapes::read));

    private SchemaShapes() {}

    private static Optional<DeclaredSchema> read(Fields fields) {
        long forms = Stream.of(fields.has(FIELDS), fields.has(GENERATED), RecordsShapes.isWritten(fields))
                .filter(written -> written)
                .count();
        if (forms != 1) {
            reportNoSingleForm(fields, forms, fields.diagnostics());
            return Optional.empty();
        }
        UsedFeatures uses = new UsedFeatures(fields, " in a schema");
        if (fields.has(FIELDS)) {
            return fields.get(FIELDS).map(listed -> new DeclaredSchema(listed.columns(), listed.complete(),
                    listed.form(), fields.span(),
                    uses.noteAround(Feature.FIELDS_SCHEMA, FIELDS, listed.uses()).list()));
        }
        if (fields.has(GENERATED)) {
            uses.note(Feature.GENERATED_SCHEMA, GENERATED);
            return fields.find(GENERATED).map(Spanned::value).map(form -> unlisted(form, fields, uses));
        }
        return RecordsShapes.read(fields).map(records -> unlisted(records, fields,
                uses.noteAround(Feature.RECORDS_SCHEMA, RecordsShapes.RECORDS, usesIn(records))));
    }

    private static void reportNoSingleForm(Fields fields, long forms, Diagnostics diagnostics) {
        if (forms > 1) {
            diagnostics.error(Code.CONFLICT, fields.span(), "a schema takes only one of `fields`, `generated` and "
                    + "`records`");
        } else if (!fields.hasErrors()) {
            diagnostics.error(Code.MISSING_KEY, fields.span(), "a schema that is a mapping needs `fields`, "
                    + "`generated` or `records`").help("or write a list of columns");
        }
    }

    private static DeclaredSchema unlisted(DeclaredSchema.Form form, Fields fields, UsedFeatures uses) {
        return new DeclaredSchema(List.of(), false, form, fields.span(), uses.list());
    }

    private static List<Use> usesIn(Records records) {
        return records.types().stream().flatMap(type -> type.schema().uses().stream()).toList();
    }

    /** The schema of a file with several types of record. */
    private static final class RecordsShapes {
        private static final String NO_HIERARCHY = "read the types side by side, and join them with a combine";

        private static final Keys TAG_KEYS = new Keys("a discriminator");
        private static final OptionalKey<Integer> START = TAG_KEYS.optional("start", Shapes.intFrom(0),
                "Fixed-width: the tag's offset from 0.");
        private static final OptionalKey<Integer> WIDTH = TAG_KEYS.optional("width", Shapes.intFrom(1),
                "Fixed-width: how long the tag is; 1 by default.");
        private static final OptionalKey<String> FIELD = TAG_KEYS.optional("field", Shapes.TEXT,
                "CSV: the column that holds the tag.");

        private static final Keys TYPE_KEYS = new Keys("a record type")
                .hint("description", Shapes.FREE_TEXT, "A note for people.")
                .refuse("parent", NO_HIERARCHY)
                .refuse("join_key", NO_HIERARCHY);
        private static final Key<String> ID = TYPE_KEYS.required("id", Shapes.TEXT, "The value of `record_type`.");
        private static final Key<String> TAG = TYPE_KEYS.required("tag", Shapes.TEXT.map(Spaces::trim),
                "What marks a line as being of this type.");
        private static final OptionalKey<DeclaredSchema> COLUMNS = TYPE_KEYS.optional("columns", ColumnLists.COLUMNS,
                "The columns of such a line.");
        private static final OptionalKey<DeclaredSchema> FIELDS = TYPE_KEYS.optional("fields", ColumnLists.FIELDS,
                "The older spelling of `columns`.");

        private static final Keys TRAILER_KEYS = new Keys("an entry of `structure`");
        private static final Key<String> RECORD = TRAILER_KEYS.required("record", Shapes.TEXT, "The trailer's `id`.");
        private static final Key<String> COUNT = TRAILER_KEYS.required("count", Shapes.TEXT,
                "The trailer's column that holds the number of body lines.");

        static final Keys KEYS = new Keys("a schema of several record types");
        private static final OptionalKey<Discriminator> DISCRIMINATOR = KEYS.optional("discriminator",
                TAG_KEYS.readAs(RecordsShapes::discriminator), "Where each line's tag is.");
        static final OptionalKey<Items<RecordType>> RECORDS = KEYS.optional("records",
                Shapes.nonEmptyListOf(TYPE_KEYS.tryReadAs(RecordsShapes::type)), "The types of record.");
        private static final Key<Items<Trailer>> STRUCTURE = KEYS.withDefault("structure",
                Shapes.listOf(
                        TRAILER_KEYS.readAs(fields -> new Trailer(fields.spanned(RECORD), fields.spanned(COUNT)))),
                Items.none(), "The trailer, whose count is checked.");

        private RecordsShapes() {}

        static boolean isWritten(Fields fields) {
            return fields.has(RECORDS) || fields.has(DISCRIMINATOR) || fields.has(STRUCTURE);
        }

        static Optional<Records> read(Fields fields) {
            Diagnostics diagnostics = fields.diagnostics();
            for (OptionalKey<?> key : List.of(DISCRIMINATOR, RECORDS)) {
                if (!fields.has(key)) {
                    diagnostics.error(Code.MISSING_KEY, fields.span(), "missing key `" + key.name()
                            + "` in a schema of several record types");
                }
            }
            Items<RecordType> written = fields.get(RECORDS).orElse(new Items<>(List.of(), false));
            List<RecordType> types = DuplicateNames.refuse(written.values(), RecordType::id, "the record `id`",
                    diagnostics);
            DuplicateNames.refuse(types, RecordType::tag, "the `tag`", diagnostics);
            List<Trailer> trailers = fields.get(STRUCTURE).values();
            if (written.complete()) {
                trailers.forEach(trailer -> checkTrailer(trailer, types, diagnostics));
            }
            return fields.get(DISCRIMINATOR).filter(tag -> !types.isEmpty())
                    .map(tag -> new Records(tag, types, trailers, written.complete()));
        }

        private static Discriminator discriminator(Fields fields) {
            return new Discriminator(fields.find(START).orElse(null), fields.find(WIDTH).orElse(null),
                    fields.find(FIELD).orElse(null), fields.span());
        }

        private static Optional<RecordType> type(Fields fields) {
            if (fields.has(COLUMNS) && fields.has(FIELDS)) {
                fields.diagnostics()
                        .error(Code.CONFLICT, fields.keySpan(FIELDS), "a record type has both `columns` and "
                                + "`fields`")
                        .help("they are two spellings of one key");
            } else if (!fields.has(COLUMNS) && !fields.has(FIELDS)) {
                fields.diagnostics().error(Code.MISSING_KEY, fields.span(), "missing key `columns` in a record type");
            }
            return fields.get(COLUMNS).or(() -> fields.get(FIELDS))
                    .map(schema -> new RecordType(fields.spanned(ID), fields.spanned(TAG), schema));
        }

        private static void checkTrailer(Trailer trailer, List<RecordType> types, Diagnostics diagnostics) {
            String id = trailer.record().value();
            List<String> ids = types.stream().map(type -> type.id().value()).toList();
            if (!ids.contains(id)) {
                diagnostics.error(Code.INVALID_VALUE, trailer.record().span(), "`structure` names `" + id
                        + "`, which is no record type's `id`").suggest(id, ids);
                return;
            }
            DeclaredSchema schema = types.get(ids.indexOf(id)).schema();
            List<String> columns = schema.toSchema().names();
            String count = trailer.count().value();
            if (schema.complete() && !columns.contains(count)) {
                diagnostics.error(Code.UNKNOWN_COLUMN, trailer.count().span(), "`structure` names `" + count
                        + "`, which is not a column of `" + id + "`").suggest(count, columns);
            }
        }
    }

    /** Lists of columns, in the current spelling and the older. */
    private static final class ColumnLists {
        static final Shape<DeclaredSchema> COLUMNS = Shapes.nonEmptyListOf(ColumnShapes.COLUMN)
                .refine(ColumnLists::read);
        static final Shape<DeclaredSchema> FIELDS = Shapes.nonEmptyListOf(ColumnShapes.FIELD).refine(ColumnLists::read);

        private ColumnLists() {}

        private static Optional<DeclaredSchema> read(Spanned<Items<DeclaredColumn>> list, Diagnostics diagnostics) {
            List<DeclaredColumn> columns = DuplicateNames.refuse(list.value().values(),
                    column -> new Spanned<>(column.name(), column.span()), "column", diagnostics);
            List<Use> uses = columns.stream().flatMap(column -> column.uses().stream()).toList();
            return Optional.of(
                    new DeclaredSchema(columns, list.value().complete(), new DeclaredSchema.Listed(), list.span(),
                            uses));
        }
    }
}
