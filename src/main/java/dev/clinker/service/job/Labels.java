package dev.clinker.service.job;

import dev.clinker.service.web.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;

/** The labels of a job, which are written {@code KEY:VALUE}. A mistake is a {@link Problem}. */
public final class Labels {
    private static final int MOST = 16;
    private static final Pattern LABEL = Pattern.compile("([^:\\p{Cc}]{1,63}):(\\P{Cc}{0,255})");

    private Labels() {}

    public static Map<String, String> parse(List<String> written) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (String text : written) {
            Matcher label = LABEL.matcher(text);
            if (!label.matches()) {
                throw refusal("a `label` is `KEY:VALUE`, with 1 to 63 characters before the colon and up to 255 after");
            }
            if (labels.put(label.group(1), label.group(2)) != null) {
                throw refusal("the label `%s` is repeated; send it once".formatted(label.group(1)));
            }
        }
        return merge(Map.of(), labels);
    }

    /** Of two with one key, the later stays. */
    static Map<String, String> merge(Map<String, String> earlier, Map<String, String> later) {
        Map<String, String> labels = new LinkedHashMap<>(earlier);
        labels.putAll(later);
        if (labels.size() > MOST) {
            throw refusal("a job has at most %d labels".formatted(MOST));
        }
        return labels;
    }

    private static Problem refusal(String detail) {
        return new Problem(HttpStatus.BAD_REQUEST, detail);
    }
}
