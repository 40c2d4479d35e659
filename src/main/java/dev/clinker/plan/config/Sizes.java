package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.safere.Matcher;
import org.safere.Pattern;

/** Numbers of bytes, which may have a unit. */
final class Sizes {
    private static final Pattern SIZE = Pattern.compile("(-?[0-9]{1,30}(?:\\.[0-9]{1,30})?) ?([A-Za-z]{0,2})");

    static final Shape<Long> MEMORY = withUnits(1024, List.of("", "K", "M", "G"));
    static final Shape<Long> FILE = withUnits(1000, List.of("B", "KB", "MB", "GB"));

    private Sizes() {}

    /** @param units the one at position n stands for {@code base} to the power of n */
    private static Shape<Long> withUnits(int base, List<String> units) {
        return Shapes.either(Shapes.longFrom(0),
                Shapes.TEXT.refine((text, diagnostics) -> read(text, base, units, diagnostics)));
    }

    private static Optional<Long> read(Spanned<String> text, int base, List<String> units, Diagnostics diagnostics) {
        Matcher size = SIZE.matcher(text.value());
        int power = size.matches() ? power(size.group(2), units) : -1;
        if (power < 0) {
            diagnostics.error(Code.WRONG_SHAPE, text.span(), "`%s` is not a size".formatted(text.value()))
                    .help("write a number of bytes, or a number with one of "
                            + Suggestions.list(units.subList(1, units.size())));
            return Optional.empty();
        }
        BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(base).pow(power));
        if (bytes.signum() < 0 || bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            diagnostics.error(Code.INVALID_VALUE, text.span(), "the size `%s` is out of range".formatted(text.value()));
            return Optional.empty();
        }
        return Optional.of(bytes.longValue());
    }

    private static int power(String unit, List<String> units) {
        return unit.isEmpty() ? 0 : units.indexOf(unit.toUpperCase(Locale.ROOT));
    }
}
