package dev.clinker.format.xml;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.nested.MapKeys;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.nested.NameTree;
import dev.clinker.format.schema.JoinValues;
import dev.clinker.format.xml.XmlLayout.XmlPart.Attribute;
import dev.clinker.format.xml.XmlLayout.XmlPart.Container;
import dev.clinker.format.xml.XmlLayout.XmlPart.Elements;
import dev.clinker.format.xml.XmlLayout.XmlPart.Field;
import dev.clinker.format.xml.XmlLayout.XmlPart.Text;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides which element, attribute or text each name is written as.
 *
 * @param joins by written name
 */
record XmlLayout(String recordElement, XmlValues values, Map<String, JoinValues> joins) {

    Container of(NameTree root, NameFaults faults) {
        return container(new Tag(recordElement), root, faults);
    }

    private Container container(Tag tag, NameTree tree, NameFaults faults) {
        List<Attribute> attributes = new ArrayList<>();
        List<XmlPart> content = new ArrayList<>();
        if (tree.hasValue()) {
            content.add(new Text(field(tree)));
        }
        for (NameTree member : tree.members()) {
            if (isLastStep(member) && values.isAttribute(member.step())) {
                attributes.add(new Attribute(field(member), name(values.attributeName(member.step()), member, faults)));
            } else if (tree.hasValue()) {
                faults.clash(tree, member);
            } else {
                content.add(content(member, faults));
            }
        }
        return new Container(tag, attributes, content);
    }

    private XmlPart content(NameTree member, NameFaults faults) {
        if (!isLastStep(member)) {
            return container(new Tag(name(member.step(), member, faults)), member, faults);
        }
        if (member.step().equals(MapKeys.TEXT)) {
            return new Text(field(member));
        }
        Optional<JoinValues> join = Optional.ofNullable(joins.get(member.name()));
        String item = join.map(JoinValues::repeatAs).map(Spanned::value)
                .orElseGet(() -> name(member.step(), member, faults));
        Tag wrapper = join.map(JoinValues::wrapIn).map(Spanned::value).map(Tag::new).orElse(null);
        return new Elements(field(member), new Tag(item), wrapper);
    }

    private static boolean isLastStep(NameTree tree) {
        return tree.members().isEmpty();
    }

    private static Field field(NameTree tree) {
        return new Field(tree.name(), tree.position());
    }

    private static String name(String written, NameTree tree, NameFaults faults) {
        if (!XmlText.isName(written)) {
            String within = written.equals(tree.name()) ? "" : "in " + ValueText.quote(tree.name()) + ", ";
            faults.report(tree.name(), within + XmlText.notAName(written) + "; rename it with `mapping`");
        }
        return written;
    }

    /** A piece of a written record, and where in the row its value is. */
    sealed interface XmlPart {

        /** An element that several names make up. */
        record Container(Tag tag, List<Attribute> attributes, List<XmlPart> content) implements XmlPart {}

        /** The text of a container. */
        record Text(Field field) implements XmlPart {}

        /** The elements that one value gives. */
        record Elements(Field field, Tag tag, @Nullable Tag wrapper) implements XmlPart {}

        /** @param name without its prefix */
        record Attribute(Field field, String name) {}

        /** A column or carried field. */
        record Field(String name, int position) {}
    }
}
