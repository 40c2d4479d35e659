package dev.clinker.service.security;

import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderInitializationException;
import org.springframework.security.oauth2.jwt.JwtException;

/** Tokens of the OIDC issuer. Boot's decoder checks their signature, issuer, audience and times. */
final class OidcTokens {
    static final String OWNER_PREFIX = "oidc:";

    private static final Logger LOG = LoggerFactory.getLogger(OidcTokens.class);
    /** With the prefix, it fits a job's row. */
    private static final int LONGEST_SUBJECT = 250;

    private final JwtDecoder decoder;

    OidcTokens(JwtDecoder decoder) {
        this.decoder = decoder;
    }

    /** @throws AuthenticationServiceException if the issuer's keys cannot be fetched */
    Optional<String> ownerOf(String token) {
        // A wrong API key is no reason to call the issuer, nor to blame it.
        if (token.chars().filter(character -> character == '.').count() != 2) {
            return Optional.empty();
        }
        try {
            return Optional.of(decoder.decode(token))
                    .filter(valid -> valid.getExpiresAt() != null)
                    .map(Jwt::getSubject)
                    .filter(subject -> !subject.isEmpty() && subject.length() <= LONGEST_SUBJECT)
                    .map(subject -> OWNER_PREFIX + subject);
        } catch (BadJwtException invalid) {
            return Optional.empty();
        } catch (JwtException | JwtDecoderInitializationException unreachable) {
            LOG.warn("Cannot get the OIDC issuer's keys: {}", ExceptionUtils.getRootCauseMessage(unreachable));
            throw new AuthenticationServiceException("the issuer does not answer", unreachable);
        }
    }
}
