package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.edit.EditDialect;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.record.Value;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the editing of X12 and of EDIFACT share. */
public abstract class InterchangeEditing implements EditDialect {

    private final Envelopes envelopes;
    private final ReadingRules reading;
    private final WritingRules writing;

    protected InterchangeEditing(Envelopes envelopes, ReadingRules reading, WritingRules writing) {
        this.envelopes = envelopes;
        this.reading = reading;
        this.writing = writing;
    }

    @Override
    public String extension() {
        return writing.extension();
    }

    @Override
    public String mediaType() {
        return writing.mediaType();
    }

    @Override
    public PathDialect paths() {
        return envelopes.paths(reading);
    }

    @Override
    public Set<String> headers() {
        return Stream.concat(envelopes.outerHeaders().stream(), Stream.of(envelopes.message().header()))
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<String> refusal(String id, int element) {
        if (writing.hasBinary() && BinaryData.positionIn(SegmentId.of(id)) > 0) {
            return Optional.of("the segment holds counted bytes, and can only be dropped");
        }
        return id.equals(envelopes.advice()) ? Optional.of("it declares the delimiters") : Optional.empty();
    }

    @Override
    public ScopeRules blocks(Segment header) {
        return reading.scope(header.element(envelopes.typePosition()));
    }

    @Override
    public int controlPosition(Segment header) {
        if (header.id() == SegmentId.of(envelopes.message().header())) {
            return envelopes.message().controlPosition();
        }
        return header.id() == SegmentId.of(envelopes.group().header())
                ? envelopes.group().controlPosition()
                : envelopes.interchange().controlPosition();
    }

    @Override
    public boolean closesMessages() {
        return true;
    }

    /** As {@link Notation#spell}. */
    protected static String asData(Value value, Segment segment, InterchangeDelimiters delimiters) {
        String id = SegmentId.text(segment.id());
        SegmentEncoder text = new SegmentEncoder(delimiters);
        text.start(id);
        text.extend(ItemText.of(value, delimiters.decimalMark(), id), InterchangeDelimiters.OF_DATA);
        return text.finish().substring(id.length());
    }
}
