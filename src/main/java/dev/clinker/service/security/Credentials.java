package dev.clinker.service.security;

import dev.clinker.service.settings.SecretSettings;
import dev.clinker.service.storage.Sha256;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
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
        if (!keys.owners().contains(admin) && !(hasIssuer && admin.startsWith(OidcTokens.OWNER_PREFIX))) {
            throw new InvalidConfigurationPropertyValueException("clinker.security.admins", ApiKeys.NOT_SHOWN,
                    "each admin must be the OWNER of an API key or, with an OIDC issuer, `oidc:SUBJECT`");
        }
    }

    /** The configured API keys, of which it keeps only digests. */
    static final class ApiKeys {
        static final String NOT_SHOWN = "(not shown)";

        private static final int SHORTEST = 16;
        private static final int FEWEST_DIFFERENT_CHARACTERS = 6;
        /** It has no colon, which sets it apart from every other kind of owner. */
        private static final Pattern OWNER = Pattern.compile("[A-Za-z0-9._@-]{1,100}");
        /** What RFC 6750 lets a bearer token hold. */
        private static final Pattern KEY = Pattern.compile("[A-Za-z0-9._~+/-]+=*");

        private final Map<String, byte[]> digestsByOwner = new LinkedHashMap<>();

        ApiKeys(Map<String, String> keysByOwner) {
            keysByOwner.forEach(this::add);
        }

        Set<String> owners() {
            return digestsByOwner.keySet();
        }

        /** Compares with every key, and by digest, so that the time taken says nothing of their text or length. */
        Optional<String> ownerOf(String key) {
            byte[] offered = digest(key);
            String owner = null;
            for (Map.Entry<String, byte[]> known : digestsByOwner.entrySet()) {
                if (MessageDigest.isEqual(known.getValue(), offered)) {
                    owner = known.getKey();
                }
            }
            return Optional.ofNullable(owner);
        }

        private void add(String owner, String key) {
            if (!OWNER.matcher(owner).matches()) {
                throw refusal(owner, "an owner's name has up to 100 letters, digits and `._@-`");
            }
            if (key.length() < SHORTEST || key.chars().distinct().count() < FEWEST_DIFFERENT_CHARACTERS) {
                throw refusal(owner, "a key needs at least %d characters, %d of them different; `openssl rand -hex 24`"
                        .formatted(SHORTEST, FEWEST_DIFFERENT_CHARACTERS) + " makes a good one");
            }
            if (!KEY.matcher(key).matches()) {
                throw refusal(owner, "a key may hold only letters, digits and `._~+/-`, and `=` at its end");
            }
            ownerOf(key).ifPresent(other -> {
                throw refusal(owner, "`%s` has the same key; give each owner their own".formatted(other));
            });
            digestsByOwner.put(owner, digest(key));
        }

        private static byte[] digest(String key) {
            return Sha256.start().digest(key.getBytes(StandardCharsets.UTF_8));
        }

        private static InvalidConfigurationPropertyValueException refusal(String owner, String reason) {
            // Given the key's real setting, Boot's report would look its value up and print it.
            return new InvalidConfigurationPropertyValueException("clinker.security.api-keys.OWNER", NOT_SHOWN,
                    "for the owner `%s`: %s".formatted(owner, reason));
        }
    }
}
