package dev.clinker.format.xml;

import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.nested.LayoutCache;
import dev.clinker.format.xml.XmlLayout.XmlPart;
import dev.clinker.format.xml.XmlLayout.XmlPart.Attribute;
import dev.clinker.format.xml.XmlLayout.XmlPart.Container;
import dev.clinker.format.xml.XmlLayout.XmlPart.Elements;
import dev.clinker.format.xml.XmlLayout.XmlPart.Field;
import dev.clinker.format.xml.XmlLayout.XmlPart.Text;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;

/** Writes a row as one element in UTF-8. Each method says whether it wrote its part, rather than left it out. */
final class XmlEncoder implements Encoder {
    private final LayoutCache<Container> layouts;
    private final XmlValues values;

    XmlEncoder(LayoutCache<Container> layouts, XmlValues values) {
        this.layouts = layouts;
        this.values = values;
    }

    @Override
    public void encode(Row row, ByteBuilder out) {
        Container record = layouts.of(row);
        appendStart(record, row, out);
        Tag.startContent(out);
        appendContent(record, row, out);
        record.tag().appendEnd(out);
    }

    private boolean appendContainer(Container container, Row row, ByteBuilder out) {
        int start = out.length();
        boolean hasAttributes = appendStart(container, row, out);
        int content = Tag.startContent(out);
        if (appendContent(container, row, out) || hasAttributes) {
            container.tag().close(out, content);
            return true;
        }
        out.setLength(start);
        return false;
    }

    private static boolean appendStart(Container container, Row row, ByteBuilder out) {
        container.tag().open(out);
        int start = out.length();
        for (Attribute attribute : container.attributes()) {
            Value value = LayoutCache.valueAt(row, attribute.field().position());
            if (!(value instanceof NullValue)) {
                out.append(' ').append(attribute.name()).append('=').append('"');
                appendScalar(attribute.field(), value, true, out);
                out.append('"');
            }
        }
        return out.length() > start;
    }

    private boolean appendContent(Container container, Row row, ByteBuilder out) {
        boolean written = false;
        for (XmlPart part : container.content()) {
            written |= switch (part) {
                case Elements elements -> appendElements(elements, row, out);
                case Container inner -> appendContainer(inner, row, out);
                case Text text -> appendText(text.field(), row, out);
            };
        }
        return written;
    }

    private boolean appendText(Field field, Row row, ByteBuilder out) {
        Value value = LayoutCache.valueAt(row, field.position());
        appendScalar(field, value, false, out);
        return !values.isLeftOut(value);
    }

    private boolean appendElements(Elements elements, Row row, ByteBuilder out) {
        Value value = LayoutCache.valueAt(row, elements.field().position());
        Tag wrapper = elements.wrapper();
        int start = out.length();
        try {
            if (wrapper == null) {
                values.appendElements(out, elements.tag(), value);
            } else {
                appendWrapped(wrapper, elements.tag(), value, out);
            }
        } catch (RecordFailure failure) {
            throw blame(failure, elements.field(), value);
        }
        return out.length() > start;
    }

    private void appendWrapped(Tag wrapper, Tag item, Value value, ByteBuilder out) {
        int start = out.length();
        wrapper.open(out);
        int content = Tag.startContent(out);
        values.appendElements(out, item, value);
        if (out.length() == content) {
            out.setLength(start);
        } else {
            wrapper.appendEnd(out);
        }
    }

    private static void appendScalar(Field field, Value value, boolean inAttribute, ByteBuilder out) {
        try {
            XmlText.append(out, value, inAttribute);
        } catch (RecordFailure failure) {
            throw blame(failure, field, value);
        }
    }

    private static RecordFailure blame(RecordFailure failure, Field field, Value value) {
        String message = "cannot write " + ValueText.quote(field.name()) + ": " + failure.message();
        return new RecordFailure(failure.category(), message).inField(field.name()).withValue(value);
    }
}
