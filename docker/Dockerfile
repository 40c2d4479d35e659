# From the project's root: docker build --file docker/Dockerfile --tag clinker-service:0.2.0 .

FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /build
COPY pom.xml openapi.yaml *.md ./
COPY docs docs
COPY docker/compose.yaml docker/
COPY helm helm
COPY examples examples
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --no-transfer-progress -Dmaven.test.skip=true package
RUN java -Djarmode=tools -jar target/clinker-service.jar extract --layers --destination layers

FROM eclipse-temurin:25-jre
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin clinker \
    && install --directory --owner clinker --group clinker --mode 700 /var/lib/clinker
WORKDIR /opt/clinker
# The libraries change far less often than the application, so they get a layer of their own.
COPY --from=build /build/layers/dependencies/ ./
COPY --from=build /build/layers/application/ ./

# On this address the service will not start without an API key or an OIDC issuer.
ENV SERVER_ADDRESS=0.0.0.0 \
    CLINKER_DATADIR=/var/lib/clinker \
    LOGGING_STRUCTURED_FORMAT_CONSOLE=ecs
USER 10001
VOLUME /var/lib/clinker
EXPOSE 8080
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=65", "-XX:+UseG1GC", "-jar", "clinker-service.jar"]
