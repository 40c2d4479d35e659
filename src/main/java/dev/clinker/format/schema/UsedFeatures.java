package dev.clinker.format.schema;

import dev.clinker.format.schema.Feature.Use;
import dev.clinker.yaml.DeclaredKey;
import dev.clinker.yaml.Fields;
import java.util.ArrayList;
import java.util.List;

/** Collects the features that one mapping uses. */
final class UsedFeatures {
    private final Fields fields;
    private final String place;
    private final List<Use> found = new ArrayList<>();

    /** @param place follows a key's name in a message, as in " on column `id`" */
    UsedFeatures(Fields fields, String place) {
        this.fields = fields;
        this.place = place;
    }

    UsedFeatures note(Feature feature, DeclaredKey<?>... keys) {
        for (DeclaredKey<?> key : keys) {
            noteAround(feature, key, List.of());
        }
        return this;
    }

    UsedFeatures noteAround(Feature feature, DeclaredKey<?> key, List<Use> parts) {
        if (fields.find(key).isPresent()) {
            found.add(feature.at(fields.keySpan(key), "`" + key.name() + "`" + place, parts));
        }
        return this;
    }

    List<Use> list() {
        return List.copyOf(found);
    }
}
