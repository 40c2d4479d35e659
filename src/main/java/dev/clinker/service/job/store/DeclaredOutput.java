package dev.clinker.service.job.store;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.graph.Download;
import dev.clinker.service.web.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * A download that the plan promises, known before the job runs.
 *
 * @param path null if only the run can tell
 * @param split whether it may be several files, and so is a zip when asked for by name
 * @param delivery null if it is only downloaded
 */
public record DeclaredOutput(String name, @Nullable String path, boolean split, @Nullable Delivery delivery) {

    public static DeclaredOutput of(Download download, @Nullable Delivery delivery) {
        boolean fixed = !download.several() && !download.path().contains("{") && !download.path().contains("}");
        return new DeclaredOutput(download.name(), fixed ? download.path() : null, download.several(), delivery);
    }

    /** @throws Problem if the pipeline has no output of that name */
    public static DeclaredOutput named(String name, List<DeclaredOutput> outputs) {
        return outputs.stream()
                .filter(output -> output.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                        "the pipeline has no output `%s`; %s".formatted(name, helpFor(name, outputs))));
    }

    /** For a name that none of them has. */
    public static String helpFor(String name, List<DeclaredOutput> outputs) {
        List<String> names = outputs.stream().map(DeclaredOutput::name).toList();
        return Suggestions.didYouMean(name, names).orElse("it has " + Suggestions.list(names));
    }

    public boolean mayAnswerTo(String nameOrPath) {
        return name.equals(nameOrPath) || path == null || path.equals(nameOrPath);
    }
}
