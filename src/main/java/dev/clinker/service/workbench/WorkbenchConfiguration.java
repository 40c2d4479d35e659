package dev.clinker.service.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.springdoc.core.properties.SwaggerUiConfigProperties;
import org.springdoc.core.properties.SwaggerUiOAuthProperties;
import org.springdoc.core.providers.ObjectMapperProvider;
import org.springdoc.webmvc.ui.SwaggerIndexPageTransformer;
import org.springdoc.webmvc.ui.SwaggerIndexTransformer;
import org.springdoc.webmvc.ui.SwaggerWelcomeCommon;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.util.DigestUtils;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.resource.ResourceTransformerChain;
import org.springframework.web.servlet.resource.TransformedResource;

@Configuration(proxyBeanMethods = false)
class WorkbenchConfiguration implements WebMvcConfigurer {
    private static final String FILES = "/workbench/**";

    /**
     * Scripts come only from our files. Styles may be inline because Mermaid makes each drawing as markup with a
     * style sheet and style attributes, and takes no nonce; Ace's own sheets have their icons as {@code data:} images.
     * A style can still reach no other address.
     */
    private static final String POLICY = String.join("; ",
            "default-src 'none'",
            "script-src 'self'",
            "connect-src 'self'",
            "style-src 'self' 'unsafe-inline'",
            "img-src 'self' data:",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'");

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addViewController("/").setViewName("forward:/workbench/index.html");
    }

    /** Browsers ask again by content, since the times in a jar need not change from one version to the next. */
    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler(FILES)
                .addResourceLocations("classpath:/workbench/")
                .setCacheControl(CacheControl.noCache())
                .setUseLastModified(false)
                .setEtagGenerator(WorkbenchConfiguration::fingerprint);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new HandlerInterceptor() {
            @Override
            public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
                response.setHeader("Content-Security-Policy", POLICY);
                return true;
            }
        }).addPathPatterns(FILES);
    }

    /** Has Swagger UI load a script of ours, which says what it mends. */
    @Bean
    @ConditionalOnBooleanProperty({"springdoc.api-docs.enabled", "springdoc.swagger-ui.enabled"})
    SwaggerIndexTransformer swaggerInitializer(SwaggerUiConfigProperties settings, SwaggerUiOAuthProperties oauth,
            SwaggerWelcomeCommon welcome, ObjectMapperProvider json) {
        return new SwaggerIndexPageTransformer(settings, oauth, welcome, json) {
            @Override
            public Resource transform(HttpServletRequest request, Resource file, ResourceTransformerChain chain)
                    throws IOException {
                Resource served = super.transform(request, file, chain);
                if (!"swagger-initializer.js".equals(file.getFilename())) {
                    return served;
                }
                String script = served.getContentAsString(UTF_8) + "\nimport('/workbench/scripts/swagger.js');\n";
                return new TransformedResource(file, script.getBytes(UTF_8));
            }
        };
    }

    private static String fingerprint(Resource file) {
        try (InputStream content = file.getInputStream()) {
            return DigestUtils.md5DigestAsHex(content);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
