package dev.clinker.service.security;

import dev.clinker.service.settings.Access;
import dev.clinker.service.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.authentication.InsufficientAuthenticationException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.security.oauth2.server.resource.web.authentication.BearerTokenAuthenticationFilter;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.NegatedRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** With credentials, all that is not listed as open needs a bearer. With none, only this machine gets in. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    /** The probes, and files that are the same on every server. */
    private static final List<String> OPEN = List.of(
            "/actuator/health/**",
            "/", "/index.html", "/favicon.ico", "/workbench/**", "/webjars/**",
            "/swagger-ui.html", "/swagger-ui/**", "/v3/api-docs/**", "/v3/api-docs.yaml", "/plans/schema.json");

    /** Runs before any bean is made, and so before any port is opened. */
    @Bean
    static BeanFactoryPostProcessor credentialsCheck(Environment environment) {
        return beans -> check(environment);
    }

    static void check(Environment environment) {
        if (Credentials.of(environment).isEmpty()) {
            LoopbackOnly.check(environment);
        }
    }

    @Bean
    Access access(Environment environment) {
        return new Access(!Credentials.of(environment).isEmpty());
    }

    @Bean
    SecurityFilterChain filters(HttpSecurity http, Environment environment, ObjectProvider<JwtDecoder> decoder) {
        // No cookie or session ever stands for a caller, so there is nothing for another site to ride on.
        http.csrf(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .securityContext(context -> context.securityContextRepository(
                        new RequestAttributeSecurityContextRepository()))
                .logout(AbstractHttpConfigurer::disable)
                .headers(AbstractHttpConfigurer::disable);
        Credentials credentials = Credentials.of(environment);
        if (credentials.isEmpty()) {
            return http.addFilterBefore(new LoopbackFilter(), AuthorizationFilter.class)
                    .anonymous(anyone -> anyone.principal(Caller.LOCAL))
                    .build();
        }
        Optional<OidcTokens> tokens = credentials.hasIssuer()
                ? Optional.of(new OidcTokens(decoder.getObject()))
                : Optional.empty();
        return http.securityMatcher(new NegatedRequestMatcher(open()))
                .addFilter(bearerFilter(new BearerAuthentication(credentials, tokens)))
                .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                .exceptionHandling(failures -> failures.authenticationEntryPoint(new Challenge()))
                .build();
    }

    /** Boot's decoder would otherwise refuse the type that RFC 9068 gives access tokens. */
    @Bean
    JwtTypeValidator tokenTypes() {
        JwtTypeValidator types = new JwtTypeValidator("JWT", "at+jwt", "application/at+jwt");
        types.setAllowEmpty(true);
        return types;
    }

    /** An output's path is a label that may hold any of these. A path with a {@code ..} segment is still refused. */
    @Bean
    HttpFirewall firewall() {
        StrictHttpFirewall firewall = new StrictHttpFirewall();
        firewall.setAllowUrlEncodedSlash(true);
        firewall.setAllowUrlEncodedPercent(true);
        firewall.setAllowUrlEncodedPeriod(true);
        firewall.setAllowBackSlash(true);
        firewall.setAllowSemicolon(true);
        // These would be refused only once a controller reads them, where it has a better answer.
        firewall.setAllowedHeaderValues(value -> true);
        firewall.setAllowedParameterNames(name -> true);
        return firewall;
    }

    private static BearerTokenAuthenticationFilter bearerFilter(BearerAuthentication bearers) {
        Challenge challenge = new Challenge();
        BearerTokenAuthenticationFilter filter = new BearerTokenAuthenticationFilter(bearers);
        filter.setAuthenticationEntryPoint(challenge);
        filter.setAuthenticationFailureHandler(challenge::commence);
        return filter;
    }

    private static RequestMatcher open() {
        return new OrRequestMatcher(OPEN.stream().<RequestMatcher>map(PathPatternRequestMatcher::pathPattern).toList());
    }

    /** Turns the text after {@code Bearer} into a {@link Caller}: it is an API key, or else a token. */
    private record BearerAuthentication(Credentials credentials,
            Optional<OidcTokens> tokens) implements AuthenticationManager {
        @Override
        public Authentication authenticate(Authentication request) {
            String bearer = ((BearerTokenAuthenticationToken) request).getToken();
            String owner = credentials.keys().ownerOf(bearer)
                    .or(() -> tokens.flatMap(issued -> issued.ownerOf(bearer)))
                    .orElseThrow(() -> new InvalidBearerTokenException("neither a key nor a valid token"));
            return new PreAuthenticatedAuthenticationToken(credentials.callerFor(owner), null, List.of());
        }
    }

    /** Answers a request that could not be authenticated, without reading its body. */
    private static final class Challenge implements AuthenticationEntryPoint {
        private static final String BEARER = "Bearer realm=\"clinker\"";
        private static final Duration ISSUER_DELAY = Duration.ofSeconds(5);

        @Override
        public void commence(HttpServletRequest request, HttpServletResponse response, AuthenticationException failure)
                throws IOException {
            describe(failure).send(response);
        }

        private static Problem describe(AuthenticationException failure) {
            if (failure instanceof AuthenticationServiceException) {
                return new Problem(HttpStatus.SERVICE_UNAVAILABLE,
                        "the server cannot reach its OIDC issuer to check the token; try again shortly")
                        .retryAfter(ISSUER_DELAY);
            }
            if (failure instanceof InsufficientAuthenticationException) {
                return new Problem(HttpStatus.UNAUTHORIZED,
                        "this server needs an API key or a token; send it as `Authorization: Bearer KEY`")
                        .header(HttpHeaders.WWW_AUTHENTICATE, BEARER);
            }
            return new Problem(HttpStatus.UNAUTHORIZED,
                    "`Authorization` holds neither one of this server's API keys nor"
                            + " a current token from its issuer, for its audience; check the key, or get a new token")
                    .header(HttpHeaders.WWW_AUTHENTICATE, BEARER + ", error=\"invalid_token\"");
        }
    }
}
