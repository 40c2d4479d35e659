package dev.clinker.format.edi;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.path.PathToken;
import dev.clinker.format.edi.scope.RowPlan.ElementRuns;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options {@code record}, {@code within} and {@code each}, as written.
 *
 * @param givesBusinessRows whether {@code record} is written, even wrongly
 * @param each null if the record's segment gives one row
 */
public record RowOptions(boolean givesBusinessRows, @Nullable Spanned<String> record,
        @Nullable List<Spanned<String>> within, @Nullable ElementRuns each) {
    /** For a format's options to include. */
    public static final Keys KEYS = new Keys("what a row is");

    private static final String MESSAGE = "message";
    private static final OptionalKey<String> RECORD = KEYS.optional("record", Shapes.TEXT,
            "`message`, or the id of the segments that each give a row; every column then has a `path`. "
                    + "Without it, each segment is a row.");
    private static final OptionalKey<Items<String>> WITHIN = KEYS.optional("within", Shapes.listOf(Shapes.TEXT),
            "The ids of the segments that open the loops around `record`, outermost first.");

    private static final Keys RUN_KEYS = new Keys("`each`");
    private static final Key<Integer> FROM = RUN_KEYS.required("from", Shapes.intFrom(1),
            "The number of the first run's first element.");
    private static final Key<Integer> SIZE = RUN_KEYS.required("size", Shapes.intFrom(1),
            "How many elements a run has.");

    /** For the options of a format whose segments have elements to include, besides the {@link #KEYS}. */
    public static final Keys EACH_KEYS = new Keys("runs of elements");
    private static final OptionalKey<ElementRuns> EACH = EACH_KEYS.optional("each",
            RUN_KEYS.readAs(fields -> new ElementRuns(fields.get(FROM), fields.get(SIZE))),
            "Cuts the record's segment into runs of elements, and gives a row for each run that is not empty.");

    /** Reads the {@link #KEYS} and the {@link #EACH_KEYS}. */
    public static RowOptions readWithEach(Fields fields) {
        RowOptions rows = read(fields);
        if (fields.has(EACH) && (!fields.has(RECORD) || fields.get(RECORD).filter(MESSAGE::equals).isPresent())) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(EACH), "`each` needs a segment as `record`")
                    .help("name the segment to cut, as in `record: CAS`");
        }
        return new RowOptions(rows.givesBusinessRows, rows.record, rows.within, fields.get(EACH).orElse(null));
    }

    /** Reads the {@link #KEYS}. */
    public static RowOptions read(Fields fields) {
        if (fields.has(WITHIN) && !fields.has(RECORD)) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(WITHIN), "`within` needs `record`")
                    .help("name the segment that gives a row, as in `record: LIN`");
        } else if (fields.has(WITHIN) && fields.get(RECORD).filter(MESSAGE::equals).isPresent()) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(WITHIN),
                    "`within` does not go with `record: message`, where the whole message is in scope");
        }
        return new RowOptions(fields.has(RECORD), fields.find(RECORD).orElse(null),
                fields.get(WITHIN).map(Items::spanned).orElse(null), null);
    }

    public boolean givesMessages() {
        return record != null && record.value().equals(MESSAGE);
    }

    /** The ids of the record segment; none for {@code message}, or after a mistake. */
    List<String> recordIds(PathDialect dialect, Diagnostics diagnostics) {
        return record == null || record.value().equals(MESSAGE)
                ? List.of()
                : ids("record", record, dialect, diagnostics).orElse(List.of());
    }

    /** Null if the option is not given. */
    @Nullable
    List<List<String>> levels(PathDialect dialect, Diagnostics diagnostics) {
        if (within == null) {
            return null;
        }
        List<List<String>> levels = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Spanned<String> id : within) {
            if (seen.add(id.value())) {
                ids("within", id, dialect, diagnostics).ifPresent(levels::add);
            } else {
                diagnostics.error(Code.DUPLICATE_NAME, id.span(), "`within` lists `" + id.value() + "` twice");
            }
        }
        return levels;
    }

    private static Optional<List<String>> ids(String key, Spanned<String> id, PathDialect dialect,
            Diagnostics diagnostics) {
        return dialect.ids(new PathToken(id.value(), id.span()), new PathDiagnostics("`" + key + "`", diagnostics));
    }
}
