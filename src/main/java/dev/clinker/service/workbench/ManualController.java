package dev.clinker.service.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.service.web.Problem;
import io.swagger.v3.oas.annotations.Hidden;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Serves the manual that the build has packaged. Its files keep their places in the project, so their links hold. */
@Hidden
@RestController
class ManualController {
    private static final String ROOT = "/workbench/manual";
    /** No name starts with a dot, so no path leads out of the manual. */
    private static final Pattern PATH = Pattern.compile("(?:/\\w[\\w.-]*+)++");
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create(),
            HeadingAnchorExtension.create());
    private static final String PAGE_START = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Clinker manual</title>
            <link rel="icon" href="/workbench/icon.svg">
            <link rel="stylesheet" href="/workbench/styles/theme.css">
            <link rel="stylesheet" href="/workbench/styles/manual.css">
            <nav><a href="/workbench/manual/README.md#the-manual">Contents</a> <a href="/">Workbench</a></nav>
            <main>
            """;

    private final Parser parser = Parser.builder().extensions(EXTENSIONS).build();
    private final HtmlRenderer renderer = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .attributeProviderFactory(context -> ManualController::anchorRow)
            .build();

    @GetMapping(ROOT + "/{*path}")
    ResponseEntity<byte[]> getPage(@PathVariable String path) throws IOException {
        if (exists(path + "/pipeline.yaml")) {
            // A link to an example's folder.
            return ResponseEntity.status(HttpStatus.FOUND).location(URI.create(ROOT + path + "/pipeline.yaml")).build();
        }
        if (!path.contains(".") || !exists(path)) {
            throw new Problem(HttpStatus.NOT_FOUND, "the manual has no such page; start at " + ROOT + "/README.md");
        }
        if (path.endsWith(".md")) {
            String html = PAGE_START + renderer.render(parser.parse(file(path).getContentAsString(UTF_8))) + "</main>";
            return ResponseEntity.ok().contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                    .body(html.getBytes(UTF_8));
        }
        MediaType type = path.endsWith(".png") ? MediaType.IMAGE_PNG : new MediaType(MediaType.TEXT_PLAIN, UTF_8);
        return ResponseEntity.ok().contentType(type).body(file(path).getContentAsByteArray());
    }

    private static boolean exists(String path) {
        return PATH.matcher(path).matches() && file(path).isReadable();
    }

    private static Resource file(String path) {
        return new ClassPathResource("manual" + path);
    }

    /** A row that starts with code, as that of a diagnostic does, can be linked to as {@code #row-CODE}. */
    private static void anchorRow(Node node, String tag, Map<String, String> attributes) {
        if (node instanceof TableCell && node.getPrevious() == null && node.getFirstChild() instanceof Code code) {
            attributes.put("id", "row-" + code.getLiteral());
        }
    }
}
