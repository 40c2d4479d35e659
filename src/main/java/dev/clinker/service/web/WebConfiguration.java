package dev.clinker.service.web;

import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.ContinueResponseTiming;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.apache.tomcat.util.buf.EncodedSolidusHandling;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {
    /** With Tomcat's 8 KB, an upload spends most of its time entering and leaving the kernel. */
    private static final int SOCKET_READ_BYTES = 32 * 1024;
    /** A connection that is uploading holds about a third of this. */
    private static final long HEAP_PER_CONNECTION = 768 * 1024;

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new QueryParameters());
        registry.addInterceptor(new UnwantedBodies());
    }

    /** Has no order, so it runs after Boot's own: the valve added last is the first to report. */
    @Bean
    static WebServerFactoryCustomizer<TomcatServletWebServerFactory> tomcat(Environment settings) {
        return factory -> {
            factory.setProtocol(GuardedProtocol.class.getName());
            factory.addConnectorCustomizers(connector -> {
                // curl labels any body a form, and Tomcat would consume it in search of parameters.
                connector.setParseBodyMethods("");
                // Generated clients encode the slashes in an output's path.
                connector.setEncodedSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
                connector.setEncodedReverseSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
                connector.setProperty("socket.appReadBufSize", Integer.toString(SOCKET_READ_BYTES));
                if (connector.getProtocolHandler() instanceof AbstractHttp11Protocol<?> http) {
                    http.setMaxConnections(maxConnections(settings, http.getMaxConnections()));
                    // A client that asks first is refused before it has sent its upload.
                    http.setContinueResponseTiming(ContinueResponseTiming.ON_REQUEST_BODY_READ.toString());
                }
            });
            factory.addContextCustomizers(context -> {
                StandardHost host = (StandardHost) context.getParent();
                host.setErrorReportValveClass(ProblemValve.class.getName());
                host.getPipeline().addValve(new ProblemValve());
            });
        };
    }

    /** Virtual threads put no bound on requests, so this is what keeps a crowd of them within the heap. */
    private static int maxConnections(Environment settings, int usual) {
        return Binder.get(settings).bind("server.tomcat.max-connections", Integer.class)
                .orElse(Math.clamp(Runtime.getRuntime().maxMemory() / HEAP_PER_CONNECTION, 1, usual));
    }

    /** Answers with a problem document where Tomcat would with HTML: requests that never reach a controller. */
    private static final class ProblemValve extends ErrorReportValve {

        @Override
        protected void report(Request request, Response response, @Nullable Throwable failure) {
            if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
                return;
            }
            String allowed = response.getHeader("Allow");
            Problem problem = StandardProblems.of(response.getStatus());
            if (allowed != null) {
                problem.header("Allow", allowed);
            }
            try {
                problem.send(response);
                response.finishResponse();
            } catch (IOException clientGone) {
                getContainer().getLogger().debug("The client left before its answer", clientGone);
            }
        }
    }

    /** Refuses a body that the endpoint would ignore, so that nobody takes old data for the new that they sent. */
    private static final class UnwantedBodies implements HandlerInterceptor {
        @Override
        public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
                throws IOException {
            if (handler instanceof HandlerMethod method && QueryParameters.isOurs(method)
                    && !method.hasMethodAnnotation(RequestBody.class) && hasBody(request)) {
                throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                        "this endpoint takes no body, and would ignore the one"
                                + " that was sent; leave it out");
            }
            return true;
        }

        private static boolean hasBody(HttpServletRequest request) throws IOException {
            return request.getContentLengthLong() > 0 || request.getInputStream().read() >= 0;
        }
    }
}
