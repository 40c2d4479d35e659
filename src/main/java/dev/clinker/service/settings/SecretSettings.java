package dev.clinker.service.settings;

import java.util.Optional;
import java.util.function.Function;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;

/** Reads settings that hold keys. A report of Boot's own would print the value of one that is misspelt. */
public final class SecretSettings {

    private SecretSettings() {}

    /** @param refusal makes what is thrown, from the name of the setting that is unknown or has a wrong value */
    public static <T> Optional<T> bind(Binder settings, String prefix, Bindable<T> target,
            Function<String, RuntimeException> refusal) {
        BindHandler strict = new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
        try {
            return Optional.ofNullable(settings.bind(prefix, target, strict).orElse(null));
        } catch (BindException unusable) {
            throw refusal.apply(unusable.getCause() instanceof UnboundConfigurationPropertiesException unknown
                    ? unknown.getUnboundProperties().iterator().next().getName().toString()
                    : unusable.getName().toString());
        }
    }
}
