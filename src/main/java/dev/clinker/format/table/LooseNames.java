package dev.clinker.format.table;

import dev.clinker.format.text.Spaces;
import java.text.Normalizer;
import java.util.Locale;

/** How a name in a pipeline meets a name in a file: letter case and the spaces around it do not count. */
public final class LooseNames {

    private LooseNames() {}

    /** The same text for all spellings of one name. */
    public static String fold(String name) {
        String folded = Spaces.trim(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }
}
