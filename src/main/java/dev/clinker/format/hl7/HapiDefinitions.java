package dev.clinker.format.hl7;

import ca.uhn.hl7v2.HL7Exception;
import ca.uhn.hl7v2.Version;
import ca.uhn.hl7v2.model.Composite;
import ca.uhn.hl7v2.model.Group;
import ca.uhn.hl7v2.model.Message;
import ca.uhn.hl7v2.model.Primitive;
import ca.uhn.hl7v2.model.Segment;
import ca.uhn.hl7v2.model.Structure;
import ca.uhn.hl7v2.model.Type;
import ca.uhn.hl7v2.parser.DefaultModelClassFactory;
import ca.uhn.hl7v2.parser.ModelClassFactory;
import dev.clinker.format.edi.path.StepNames;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Reads definitions off HAPI's generated classes. No other class knows HAPI. */
final class HapiDefinitions {
    private static final int ID_LENGTH = 3;
    /** What HAPI calls a DTM before v2.5. */
    private static final String OLD_STAMP = "TSComponentOne";
    /** Only HAPI's v2.3 demands these two quantity/timing fields, which most senders leave empty. */
    private static final Set<String> NEVER_REQUIRED = Set.of("OBR-27", "ORC-7");
    private static final ModelClassFactory FACTORY = new DefaultModelClassFactory();

    private final Version version;
    private final String prefix;
    private final Predicate<String> isSegment;

    /** @param isSegment whether the version has a segment with an id, answered from memory */
    HapiDefinitions(String version, Predicate<String> isSegment) {
        this.version = Version.versionOf(version);
        this.prefix = this.version.modelPackageName();
        this.isSegment = isSegment;
    }

    Optional<Hl7Definition> segment(String id) {
        // Windows allows no file to be called CON.
        return define("segment." + (id.equals("CON") ? "CON_" : id), found -> {
            Segment segment = (Segment) found.getConstructor(Group.class, ModelClassFactory.class)
                    .newInstance(blankMessage(), FACTORY);
            String[] names = segment.getNames();
            List<Hl7Definition> fields = new ArrayList<>();
            for (int number = 1; number <= names.length; number++) {
                boolean required = segment.isRequired(number) && !NEVER_REQUIRED.contains(id + "-" + number);
                fields.add(part(names[number - 1], segment.getField(number, 0), required));
            }
            return new Hl7Definition(id, id, false, List.copyOf(fields));
        });
    }

    Optional<Hl7Definition> type(String name) {
        return define("datatype." + name, found -> part(name,
                (Type) found.getConstructor(Message.class).newInstance(blankMessage()), false));
    }

    Optional<MessageGrammar> structure(String name) {
        return define("message." + name,
                found -> new MessageGrammar(
                        items((Group) found.getConstructor(ModelClassFactory.class).newInstance(FACTORY))));
    }

    /** Several events share one structure. HAPI loads their table without a lock. */
    String structureName(String typeAndEvent) {
        synchronized (FACTORY) {
            try {
                return Objects.requireNonNullElse(FACTORY.getMessageStructureForEvent(typeAndEvent, version),
                        typeAndEvent);
            } catch (HL7Exception noTable) {
                // The oldest versions have a structure for each event.
                return typeAndEvent;
            }
        }
    }

    private Message blankMessage() {
        return version.newGenericMessage(FACTORY);
    }

    private static Hl7Definition part(String label, Type type, boolean required) {
        String name = StepNames.fromLabel(label);
        if (!(type instanceof Composite composite)) {
            String primitive = type.getName().equals(OLD_STAMP) ? "DTM" : type.getName();
            return new Hl7Definition(name, type instanceof Primitive ? primitive : Hl7Definition.VARIES, required,
                    List.of());
        }
        Map<Integer, String> labels = componentLabels(composite);
        Type[] components = composite.getComponents();
        return new Hl7Definition(name, type.getName(), required, IntStream.range(0, components.length)
                .mapToObj(index -> part(labels.getOrDefault(index + 1, ""), components[index], false))
                .toList());
    }

    /** By number, from accessors such as {@code getXpn1_FamilyName}. */
    private static Map<Integer, String> componentLabels(Composite composite) {
        Pattern accessor = Pattern.compile("get" + composite.getName() + "([0-9]+)_(.+)", Pattern.CASE_INSENSITIVE);
        Map<Integer, String> labels = new HashMap<>();
        for (Method method : composite.getClass().getMethods()) {
            Matcher name = accessor.matcher(method.getName());
            if (name.matches()) {
                labels.put(Integer.valueOf(name.group(1)), name.group(2));
            }
        }
        return labels;
    }

    private List<MessageGrammar.Item> items(Group group) throws HL7Exception {
        List<MessageGrammar.Item> items = new ArrayList<>();
        for (String name : group.getNames()) {
            Structure child = group.get(name);
            boolean required = group.isRequired(name);
            boolean repeats = group.isRepeating(name);
            boolean choice = group.isChoiceElement(name);
            String id = StringUtils.left(child.getName(), ID_LENGTH);
            if (child instanceof Group inner) {
                items.add(new MessageGrammar.Item("", items(inner), required, repeats, choice));
            } else if (isSegment.test(id)) {
                items.add(new MessageGrammar.Item(id, List.of(), required, repeats, choice));
            } else {
                items.add(new MessageGrammar.Item(MessageGrammar.ANY, List.of(), false, true, choice));
            }
        }
        return items;
    }

    private <T> Optional<T> define(String name, Definer<T> definer) {
        // A class loader keeps a lock for every class that it is asked for, even one that does not exist.
        if (HapiDefinitions.class.getResource("/" + (prefix + name).replace('.', '/') + ".class") == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(definer.from(Class.forName(prefix + name)));
        } catch (ReflectiveOperationException | HL7Exception broken) {
            throw new IllegalStateException("HAPI cannot make its own " + name, broken);
        }
    }

    @FunctionalInterface
    private interface Definer<T> {
        T from(Class<?> found) throws ReflectiveOperationException, HL7Exception;
    }
}
