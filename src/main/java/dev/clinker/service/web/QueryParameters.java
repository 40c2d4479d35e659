package dev.clinker.service.web;

import dev.clinker.diagnostic.Suggestions;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Refuses a query parameter that the endpoint would ignore, so that a typing slip cannot pass for success. */
public final class QueryParameters implements HandlerInterceptor {
    /** The one parameter that may be repeated. */
    public static final String LABEL = "label";

    private static final int LARGEST_PAGE = 1000;

    public static void checkPageSize(int limit) {
        if (limit < 1 || limit > LARGEST_PAGE) {
            throw refusal("`limit` must be from 1 to %d; follow `next` for more".formatted(LARGEST_PAGE));
        }
    }

    /** The constant that {@code value} spells in lower case. */
    public static <E extends Enum<E>> E choose(String parameter, String value, Class<E> choices) {
        List<String> names = Arrays.stream(choices.getEnumConstants())
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .toList();
        if (!names.contains(value)) {
            String help = Suggestions.didYouMean(value, names).orElse("it takes " + Suggestions.list(names));
            throw refusal("`%s` cannot be `%s`; %s".formatted(parameter, value, help));
        }
        return choices.getEnumConstants()[names.indexOf(value)];
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod method && isOurs(method)) {
            for (Map.Entry<String, String[]> given : request.getParameterMap().entrySet()) {
                check(given.getKey(), given.getValue(), declaredBy(method));
            }
        }
        return true;
    }

    static boolean isOurs(HandlerMethod method) {
        return method.getBeanType().getName().startsWith("dev.clinker.");
    }

    private static void check(String name, String[] values, List<String> known) {
        if (!known.contains(name)) {
            String takes = "this endpoint takes " + (known.isEmpty() ? "none" : Suggestions.list(known));
            String help = Suggestions.didYouMean(name, known).orElse(takes);
            throw refusal("unknown query parameter `%s`; %s".formatted(name, help));
        }
        if (values.length > 1 && !name.equals(LABEL)) {
            throw refusal("the query parameter `%s` is repeated; send it once".formatted(name));
        }
    }

    private static List<String> declaredBy(HandlerMethod method) {
        return Arrays.stream(method.getMethod().getParameters())
                .filter(parameter -> parameter.isAnnotationPresent(RequestParam.class))
                .map(QueryParameters::nameOf)
                .toList();
    }

    private static String nameOf(Parameter parameter) {
        String given = parameter.getAnnotation(RequestParam.class).value();
        return given.isEmpty() ? parameter.getName() : given;
    }

    private static Problem refusal(String detail) {
        return new Problem(HttpStatus.BAD_REQUEST, detail);
    }
}
