package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Optional;

/** What the names of nodes and ports have in common: they are repeated in messages, counts and diagrams. */
final class NameRules {
    private static final int MAX_LENGTH = 255;

    private NameRules() {}

    static boolean isUsable(String name) {
        return !name.isEmpty() && name.length() <= MAX_LENGTH && name.chars().noneMatch(Character::isISOControl);
    }

    /** The name of a port, as the value of this key. */
    static Shape<String> port(String key) {
        return Shapes.TEXT.refine((port, diagnostics) -> {
            if (port.value().isBlank()) {
                diagnostics.error(Code.INVALID_NAME, port.span(), "`%s` must name a port, but is blank".formatted(key));
                return Optional.empty();
            }
            return check(port, "port", diagnostics) ? Optional.of(port.value()) : Optional.empty();
        });
    }

    /** Reports a name that is not usable, and says whether it is. */
    static boolean check(Spanned<String> name, String noun, Diagnostics diagnostics) {
        boolean usable = isUsable(name.value());
        if (!usable) {
            diagnostics.error(Code.INVALID_NAME, name.span(),
                    "a %s's name must be 1 to %s characters, none a control character".formatted(noun, MAX_LENGTH));
        }
        return usable;
    }
}
