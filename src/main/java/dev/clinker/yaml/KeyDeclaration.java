package dev.clinker.yaml;

import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** All that is said about one key. */
record KeyDeclaration<T>(DeclaredKey<T> key, Shape<T> shape, Presence presence, String doc) {

    /** What it means when the key is not written. */
    enum Presence {
        REQUIRED,
        OPTIONAL,
        /** It is read as an empty mapping. */
        SECTION
    }

    String name() {
        return key.name();
    }

    /** The doc, as the end of a help. */
    String phrase() {
        String sentence = Strings.CS.removeEnd(doc, ".");
        return StringUtils.isAllUpperCase(StringUtils.left(sentence, 2))
                ? sentence
                : StringUtils.uncapitalize(sentence);
    }
}
