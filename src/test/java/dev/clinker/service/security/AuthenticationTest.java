package dev.clinker.service.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jwt.PlainJWT;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.oauth2.jwt.JwtDecoders;
import org.springframework.security.oauth2.jwt.SupplierJwtDecoder;

class AuthenticationTest {
    private static final String ADA = "ada-0123456789abcdef";
    private static final String BOB = "bob-0123456789abcdef";
    private static final String ADMIN = "ops-0123456789abcdef";

    private static Issuer issuer;
    private static TestServer server;
    private static Client client;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        issuer = new Issuer();
        server = new TestServer(data,
                "clinker.security.api-keys.ada=" + ADA,
                "clinker.security.api-keys.bob=" + BOB,
                "clinker.security.api-keys.ops=" + ADMIN,
                "clinker.security.admins=ops,oidc:root",
                "spring.security.oauth2.resourceserver.jwt.issuer-uri=" + issuer.address(),
                "spring.security.oauth2.resourceserver.jwt.audiences=" + Issuer.AUDIENCE);
        client = server.client();
    }

    @AfterAll
    static void stop() {
        server.close();
        issuer.close();
    }

    @Test
    void everyEndpointButTheSchemaNeedsAKey() {
        List<String> closed = new ArrayList<>(endpoints());
        closed.remove("GET /plans/schema.json");
        closed.addAll(List.of("GET /actuator/prometheus", "GET /actuator", "GET /nowhere", "GET /jobs;/"));

        assertThat(closed).hasSizeGreaterThan(10).allSatisfy(endpoint -> {
            Reply reply = call(endpoint, "any");
            reply.expect(401);
            if (!endpoint.startsWith("HEAD")) {
                assertThat(reply.problem(401)).contains("`Authorization: Bearer KEY`");
            }
            assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer realm=\"clinker\"");
            assertThat(reply.header("Set-Cookie")).isNull();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"/actuator/health/liveness", "/actuator/health/readiness", "/swagger-ui/index.html",
            "/v3/api-docs", "/v3/api-docs.yaml", "/v3/api-docs/swagger-config", "/plans/schema.json"})
    void probesAndDescriptionsNeedNone(String path) {
        client.get(path).expect(200);
        client.get(path, as("stale")).expect(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/workbench/absent.js", "/webjars/absent.js"})
    void norDoStaticFiles(String path) {
        assertThat(client.get(path).status()).isIn(200, 404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/webjars/../jobs", "/webjars/%2e%2e/jobs", "/webjars/..;/jobs", "/webjars/..%2Fjobs"})
    void anOpenPathLeadsNowhereElse(String path) {
        assertThat(client.raw("GET " + path + " HTTP/1.1", "Host: localhost")).startsWith("HTTP/1.1 40");
    }

    @Test
    void anUploadIsRefusedBeforeItIsSent() {
        assertThat(client.raw("POST /jobs HTTP/1.1", "Host: localhost", "Content-Type: " + Form.CONTENT_TYPE,
                "Content-Length: 1000000", "Expect: 100-continue")).startsWith("HTTP/1.1 401");
    }

    @Test
    void anyHostWillDoWithAKey() {
        assertThat(client.raw("GET /jobs HTTP/1.1", "Host: etl.example", "Authorization: Bearer " + ADA))
                .startsWith("HTTP/1.1 200");
    }

    @ParameterizedTest
    @MethodSource
    void badBearers(String bearer) {
        Reply reply = client.get("/jobs", as(bearer));

        assertThat(reply.problem(401)).doesNotContain(bearer);
        assertThat(reply.header("WWW-Authenticate")).contains("invalid_token");
    }

    static Stream<Named<String>> badBearers() {
        Date yesterday = Date.from(Instant.now().minus(Duration.ofDays(1)));
        return Stream.of(
                Named.of("a key's start", ADA.substring(0, ADA.length() - 1)),
                Named.of("a key and more", ADA + "0"),
                Named.of("malformed", "two words"),
                Named.of("not a token", "x.y.z"),
                Named.of("unsigned", new PlainJWT(issuer.claims("ada").build()).serialize()),
                Named.of("forged", Issuer.sign(issuer.claims("ada"), "JWT", Issuer.newKey())),
                Named.of("another issuer", issuer.sign(issuer.claims("ada").issuer(issuer.address() + "/other"))),
                Named.of("another audience", issuer.sign(issuer.claims("ada").audience("shop"))),
                Named.of("no audience", issuer.sign(issuer.claims("ada").audience(List.of()))),
                Named.of("expired", issuer.sign(issuer.claims("ada").expirationTime(yesterday))),
                Named.of("never expiring", issuer.sign(issuer.claims("ada").expirationTime(null))),
                Named.of("no subject", issuer.sign(issuer.claims(null))),
                Named.of("not for access", issuer.sign(issuer.claims("ada"), "logout+jwt")));
    }

    @Test
    void aJobIsAbsentToEveryoneButItsOwnerAndTheAdmins() {
        String id = client.post("/jobs?wait=true", Orders.form(), as(ADA)).expect(200).at("/id");
        List<String> ofOneJob = endpoints().stream().filter(endpoint -> endpoint.contains("/jobs/{id}")).toList();

        // A subject that is spelt as a key's owner is neither that owner nor, if that is one, an admin.
        for (String stranger : List.of(BOB, issuer.sign(issuer.claims("ada")), issuer.sign(issuer.claims("ops")))) {
            assertThat(ofOneJob).hasSizeGreaterThan(7).allSatisfy(endpoint -> {
                assertThat(call(endpoint, id, as(stranger)).problem(404)).contains("there is no job");
            });
            assertThat(client.get("/jobs", as(stranger)).expect(200).text()).doesNotContain(id);
        }
        for (String insider : List.of(ADA, ADMIN, issuer.sign(issuer.claims("root"), "at+jwt"))) {
            assertThat(client.get("/jobs/" + id + "/outputs/totals", as(insider)).text()).isEqualTo(Orders.TOTALS);
            assertThat(client.get("/jobs", as(insider)).text()).contains(id);
        }
    }

    @Test
    void aSubjectKeepsItsJobsFromTokenToToken() {
        String job = client.post("/jobs", Orders.form(), as(issuer.sign(issuer.claims("eve")))).location();

        client.get(job, as(issuer.sign(issuer.claims("eve").jwtID("second")))).expect(200);
        client.get(job, as(ADA)).expect(404);
    }

    @Test
    void idempotencyKeysAreEachOwnersOwn() {
        List<String> jobs = Stream.of(ADA, BOB)
                .map(key -> new String[]{"Authorization", "Bearer " + key, "Idempotency-Key", "nightly"})
                .map(headers -> client.post("/jobs", Orders.form(), headers))
                .map(reply -> reply.expect(202).location())
                .toList();

        assertThat(jobs).doesNotHaveDuplicates();
    }

    @Test
    void anIssuerThatFailsIsNotTheCallersFault() {
        OidcTokens tokens = new OidcTokens(new SupplierJwtDecoder(
                () -> JwtDecoders.fromIssuerLocation(issuer.address() + "/absent")));
        String token = issuer.sign(issuer.claims("ada"));

        assertThatThrownBy(() -> tokens.ownerOf(token)).isInstanceOf(AuthenticationServiceException.class);
        assertThat(tokens.ownerOf(BOB)).isEmpty();
    }

    /** Taken from the API's description, so that a new one is covered. */
    private static List<String> endpoints() {
        List<String> endpoints = new ArrayList<>();
        client.get("/v3/api-docs").json().get("paths").forEachEntry((path, methods) -> methods.propertyNames()
                .forEach(method -> endpoints.add(method.toUpperCase(Locale.ROOT) + " " + path)));
        return endpoints;
    }

    private static Reply call(String endpoint, String id, String... headers) {
        String[] parts = endpoint.replace("{id}", id).replace("{name}", "totals").replace("{number}", "1").split(" ");
        return client.send(parts[0], parts[1], new byte[0], headers);
    }

    private static String[] as(String bearer) {
        return new String[]{"Authorization", "Bearer " + bearer};
    }
}
