package dev.clinker.service.web;

import dev.clinker.service.settings.Version;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.Paths;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.BinarySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import io.swagger.v3.oas.models.tags.Tag;
import java.util.List;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The parts of the OpenAPI document that no controller's signature shows: the request bodies and the problems. */
@Configuration(proxyBeanMethods = false)
public class ApiDescription {
    /** A request body: the pipeline with its files and variables. */
    public static final String JOB_FORM = "#/components/requestBodies/JobForm";
    /** A request body: the pipeline alone, or that form. */
    public static final String PIPELINE = "#/components/requestBodies/Pipeline";
    /** A request body: one file to draft a pipeline from. */
    public static final String SAMPLE = "#/components/requestBodies/Sample";

    /** A request body: the parts that a retry replaces. */
    public static final String CHANGES = "#/components/requestBodies/Changes";
    /** A request body: a file's bytes. */
    public static final String BYTES = "#/components/requestBodies/Bytes";

    private static final String EXAMPLE = """
            pipeline:
              name: order_totals
            nodes:
              - type: source
                name: orders
                config:
                  type: csv
                  schema:
                    - {name: item, type: string}
                    - {name: quantity, type: int}
                    - {name: price, type: decimal}
              - type: transform
                name: priced
                input: orders
                config:
                  cxl: emit total = quantity * price
              - type: output
                name: totals
                input: priced
                config:
                  type: csv
            """;

    private static final String INTRODUCTION = """
            Checks YAML data pipelines, and runs them on uploaded files.

            To try it, execute `POST /plans/explain` with its example. Then save that example as `pipeline.yaml`, \
            and this as `orders.csv`:

            ```
            item,quantity,price
            bolt,12,0.25
            ```

            Choose them as `pipeline` and `files` under `POST /jobs`, with `totals` as the `output`.
            """;

    @Bean
    OpenAPI openApi() {
        Content pipeline = new Content()
                .addMediaType("application/yaml", new MediaType().schema(new StringSchema()).example(EXAMPLE));
        pipeline.putAll(form(true));
        return new OpenAPI()
                .info(new Info().title("Clinker Service").version(Version.NUMBER).description(INTRODUCTION))
                .servers(List.of(new Server().url("/")))
                .tags(List.of(new Tag().name("Plans"), new Tag().name("Jobs"), new Tag().name("Downloads"),
                        new Tag().name("Files")))
                // The empty requirement stands for a server with no credentials.
                .security(List.of(new SecurityRequirement().addList("bearer"), new SecurityRequirement()))
                .components(new Components()
                        .addSecuritySchemes("bearer", new SecurityScheme()
                                .type(SecurityScheme.Type.HTTP)
                                .scheme("bearer")
                                .description("An API key or an OIDC token, if the server has credentials."))
                        .addRequestBodies("Sample", new RequestBody().required(true).content(sample()))
                        .addRequestBodies("JobForm", new RequestBody().required(true).content(form(true)))
                        .addRequestBodies("Changes", new RequestBody().content(form(false)))
                        .addRequestBodies("Bytes", new RequestBody().required(true).content(new Content()
                                .addMediaType("application/octet-stream", new MediaType().schema(new BinarySchema()))))
                        .addRequestBodies("Pipeline", new RequestBody().required(true).content(pipeline)));
    }

    @Bean
    OpenApiCustomizer problemsAndPaths() {
        return api -> {
            api.getComponents().addSchemas("Problem", problem());
            // The annotations would make it an error and null at once.
            api.getComponents().getSchemas().computeIfPresent("Job",
                    (name, job) -> job.addProperty("error", orNull(reference("JobError"))));
            Paths paths = new Paths();
            // OpenAPI has no spelling for a variable that takes the rest of the path.
            api.getPaths().forEach((path, item) -> paths.addPathItem(path.replace("{*", "{"), item));
            api.setPaths(paths);
            paths.values().stream()
                    .map(PathItem::readOperations)
                    .flatMap(List::stream)
                    .forEach(ApiDescription::describeProblems);
        };
    }

    /** @param isWhole false for a retry, in which an empty field keeps the old part and <code>{}</code> does not */
    private static Content form(boolean isWhole) {
        String nothing = isWhole ? "{}" : "";
        // Without an example, Swagger UI starts the list with the word "string", and sends that.
        Schema<?> files = new ArraySchema()
                .items(new BinarySchema())
                .example(List.of())
                .description("Inputs, matched to sources by file name; also compositions, modules and schema files.");
        Schema<?> form = new ObjectSchema()
                .description("A part named after a source node is also taken, as that source's input.")
                .addProperty("pipeline", new BinarySchema().description("The YAML."))
                .addProperty("files", files)
                .addProperty("vars", new StringSchema().example(nothing).description(
                        "A YAML or JSON map of values for `pipeline.vars`."))
                .addProperty("inputs", new StringSchema().example(nothing).description("""
                        A YAML or JSON map from a source's name, or `files`, to a list of \
                        `{file: "sha256:HEX", name: NAME}`, `{job: ID, output: NAME}`, `{store: NAME, key: KEY}` \
                        or `{store: NAME, prefix: PREFIX}`."""))
                .addProperty("outputs", new StringSchema().example(nothing).description("""
                        A YAML or JSON map from an output's name to `{store: NAME, key: KEY}` or \
                        `{store: NAME, prefix: PREFIX}`. Add `overwrite: true` to replace an object."""));
        if (isWhole) {
            form.addRequiredItem("pipeline");
        }
        return new Content().addMediaType("multipart/form-data", new MediaType().schema(form));
    }

    private static Content sample() {
        Schema<?> form = new ObjectSchema()
                .addRequiredItem("file")
                .addProperty("file", new BinarySchema().description("A file in any format that a source reads."));
        return new Content().addMediaType("multipart/form-data", new MediaType().schema(form));
    }

    private static Schema<?> problem() {
        Schema<?> part = new ObjectSchema()
                .addProperty("part", new StringSchema())
                .addProperty("message", new StringSchema());
        return new ObjectSchema()
                .description("An RFC 9457 problem document.")
                .addProperty("type", new StringSchema())
                .addProperty("title", new StringSchema())
                .addProperty("status", new IntegerSchema())
                .addProperty("detail", new StringSchema().description("What is wrong, and what to do."))
                .addProperty("diagnostics", new ArraySchema().items(reference("Diagnostic")))
                .addProperty("parts", new ArraySchema().items(part).description("What to send, mend or leave out."))
                .addProperty("job", reference("Job"));
    }

    private static void describeProblems(Operation operation) {
        operation.getResponses().addApiResponse("401", new ApiResponse().description("No valid key or token."));
        operation.getResponses().addApiResponse("default", new ApiResponse().description("Any other error."));
        operation.getResponses().forEach((status, response) -> {
            if (!status.startsWith("2")) {
                response.setContent(new Content()
                        .addMediaType("application/problem+json", new MediaType().schema(reference("Problem"))));
            }
        });
    }

    private static Schema<?> orNull(Schema<?> schema) {
        return new JsonSchema().addOneOfItem(schema).addOneOfItem(new JsonSchema().typesItem("null"));
    }

    private static Schema<?> reference(String name) {
        return new Schema<>().$ref(name);
    }
}
