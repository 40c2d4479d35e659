package dev.clinker.format.edi;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BadFile;
import dev.clinker.format.document.Echo;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.Extract;
import dev.clinker.format.document.SectionFields;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.Column;
import dev.clinker.record.MapValue;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of one source, and how each comes out of its header segment. Immutable. */
public final class HeaderSections {
    /** For a reading that gives no rows. */
    public static final HeaderSections NONE = new HeaderSections();

    private static final String BODY = "body";

    private final @Nullable PositionNames positions;
    private final SequencedMap<String, Section> sections = new LinkedHashMap<>();

    private HeaderSections() {
        positions = null;
    }

    HeaderSections(MessageDialect dialect, SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        Headers headers = dialect.headers();
        positions = headers.positions();
        for (Headers.Automatic automatic : headers.automatic()) {
            sections.put(automatic.name(), automatic.fields() == null
                    ? positional(automatic)
                    : typed(automatic.name(), automatic.id(), automatic.fields(), dialect, source, diagnostics));
        }
        for (Envelope.Section declared : envelope.extractedBy(Extract.Method.SEGMENT, dialect.name(), diagnostics)) {
            String name = declared.name().value();
            String id = headerId(declared, headers, diagnostics);
            sections.put(name, typed(name, id, withBody(declared), dialect, source, diagnostics));
        }
    }

    /**
     * The sections of a document inside {@code header}: those of the headers further out, and its own.
     *
     * @param echo what a writer needs to repeat the header, to be kept under the {@link Echo} names; null if none does
     * @throws BadFile if a field does not convert
     */
    public MapValue inside(MapValue outer, Segment header, @Nullable Value echo) {
        SequencedMap<String, Value> all = new LinkedHashMap<>(outer.entries());
        for (Map.Entry<String, Section> entry : sections.entrySet()) {
            if (entry.getValue().id() == header.id()) {
                all.put(entry.getKey(), entry.getValue().extract().apply(header));
                if (echo != null) {
                    all.put(Echo.behind(entry.getKey()), echo);
                }
            }
        }
        if (echo != null) {
            all.put(Echo.own(SegmentId.text(header.id())), echo);
        }
        return new MapValue(all);
    }

    Map<String, Schema> schemas() {
        Map<String, Schema> schemas = new LinkedHashMap<>();
        sections.forEach((name, section) -> schemas.put(name, section.schema()));
        return Collections.unmodifiableMap(schemas);
    }

    private static String headerId(Envelope.Section section, Headers headers, Diagnostics diagnostics) {
        Spanned<String> word = section.extract().target();
        if (!headers.ids().containsKey(word.value())) {
            diagnostics.error(Code.INVALID_VALUE, word.span(), "section `" + section.name().value()
                    + "` cannot be extracted from `" + word.value() + "`, which is not a header")
                    .help("`segment` must be one of " + Suggestions.list(headers.ids().keySet()));
        }
        return headers.ids().getOrDefault(word.value(), "");
    }

    private List<DeclaredColumn> withBody(Envelope.Section section) {
        if (positions != null || section.fields().stream().anyMatch(field -> field.name().equals(BODY))) {
            return section.fields();
        }
        DeclaredColumn body = DeclaredColumn.of(BODY, Type.STRING.orNull(), section.name().span());
        return Stream.concat(section.fields().stream(), Stream.of(body)).toList();
    }

    /** Holds only the fields that a header has, since it is made for every message, read or not. */
    private Section positional(Headers.Automatic automatic) {
        List<String> names = IntStream.rangeClosed(1, automatic.width())
                .mapToObj(Objects.requireNonNull(positions)::name)
                .toList();
        Schema schema = new Schema(names.stream().map(name -> Column.of(name, Type.STRING.orNull())).toList());
        return new Section(SegmentId.of(automatic.id()), schema, header -> {
            SequencedMap<String, Value> fields = new LinkedHashMap<>();
            Elements elements = new Elements(header);
            while (elements.next() && elements.number() <= names.size()) {
                fields.put(names.get(elements.number() - 1), Values.detach(elements.value()));
            }
            return new MapValue(fields);
        });
    }

    private Section typed(String name, String id, List<DeclaredColumn> declared, MessageDialect dialect,
            SourceDeclaration source, Diagnostics diagnostics) {
        Map<String, Integer> numbers = new HashMap<>();
        declared.forEach(field -> numbers.put(field.name(), position(field, name, diagnostics)));
        SectionFields fields = new SectionFields(name, declared, source, dialect.spellings(), diagnostics);
        return new Section(SegmentId.of(id), fields.schema(), header -> fields.convert(converter -> {
            int number = numbers.getOrDefault(converter.column().name(), 0);
            Value item = positions == null ? header.text() : header.element(number);
            boolean isStamp = ColumnReader.readsStamps(converter.column());
            return converter.value(isStamp ? ColumnReader.stamp(item, header.syntax()) : item);
        }, header.line()));
    }

    private int position(DeclaredColumn field, String section, Diagnostics diagnostics) {
        int position = positions == null ? 0 : positions.position(field.name());
        if (positions == null ? !field.name().equals(BODY) : position == 0) {
            diagnostics.error(Code.UNKNOWN_COLUMN, field.span(), "section `" + section + "` can have no field `"
                    + field.name() + "`")
                    .help(positions == null
                            ? "its only field is `" + BODY + "`"
                            : "fields are named by position: `" + positions.name(1) + "`, `" + positions.name(2)
                                    + "`…");
        }
        return position;
    }

    private record Section(long id, Schema schema, Function<Segment, MapValue> extract) {}
}
