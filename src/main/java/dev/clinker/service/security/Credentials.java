package dev.clinker.service.security;

import dev.clinker.service.settings.SecretSettings;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.env.Environment;

/**
 * The ways in that the operator has configured, checked.
 *
 * @param admins the owners who see everyone's jobs
 * @param hasIssuer whether OIDC tokens are taken
 */
record Credentials(ApiKeys keys, Set<String> admins, boolean hasIssuer) {
    private static final String JWT = "spring.security.oauth2.resourceserver.jwt";

    record Written(@DefaultValue Map<String, String> apiKeys, @DefaultValue Set<String> admins) {}

    /** @throws InvalidConfigurationPropertyValueException which never holds a key */
    static Credentials of(Environment environment) {
        Binder settings = Binder.get(environment);
        Written written = read(settings);
        Credentials credentials = new Credentials(new ApiKeys(written.apiKeys()), written.admins(),
                checkIssuer(settings));
        written.admins().forEach(credentials::checkAdmin);
        return credentials;
    }

    boolean isEmpty() {
        return keys.owners().isEmpty() && !hasIssuer;
    }

    Caller callerFor(String owner) {
        return new Caller(owner, admins.contains(owner));
    }

    private static Written read(Binder settings) {
        return SecretSettings.bind(settings, "clinker.security", Bindable.of(Written.class),
                setting -> new InvalidConfigurationPropertyValueException("clinker.security.*", ApiKeys.NOT_SHOWN,
                        "`%s` is neither `clinker.security.api-keys.OWNER=KEY` nor `clinker.security.admins`"
                                .formatted(setting)))
                .orElseGet(() -> new Written(Map.of(), Set.of()));
    }

    private static boolean checkIssuer(Binder settings) {
        String issuer = settings.bind(JWT + ".issuer-uri", String.class).orElse("");
        if (issuer.isBlank()) {
            return false;
        }
        requireTls(JWT + ".issuer-uri", issuer);
        settings.bind(JWT + ".jwk-set-uri", String.class).ifBound(keys -> requireTls(JWT + ".jwk-set-uri", keys));
        if (settings.bind(JWT + ".audiences", Bindable.listOf(String.class)).orElse(List.of()).isEmpty()) {
            throw new InvalidConfigurationPropertyValueException(JWT + ".audiences", "",
                    "with no audience, a token that the issuer made for any other service would open this one");
        }
        return true;
    }

    private static void requireTls(String setting, String address) {
        URI uri = URI.create(address);
        if (!"https".equals(uri.getScheme()) && !LoopbackFilter.isLoopback(String.valueOf(uri.getAuthority()))) {
            throw new InvalidConfigurationPropertyValueException(setting, address,
                    "whoever can alter this address's answers can sign tokens; use `https`");
        }
    }

    private void checkAdmin(String admin) {
        if (!keys.owners().contains(admin) && !(hasIssuer && admin.startsWith(Tokens.OWNER_PREFIX))) {
            throw new InvalidConfigurationPropertyValueException("clinker.security.admins", ApiKeys.NOT_SHOWN,
                    "each admin must be the OWNER of an API key or, with an OIDC issuer, `oidc:SUBJECT`");
        }
    }
}
