package dev.clinker.format.edi.path;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.edi.path.PathParser.WrittenPath;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path of {@code set}, or the name of a level. Its filters keep their values, which are written rather than sought.
 *
 * @param steps none in the name of a level
 * @param mistakes for whatever else turns out to be wrong with it
 */
public record WritablePath(List<Head> anchors, Head target, Steps steps, PathDiagnostics mistakes) {

    /**
     * A segment's id and filter.
     *
     * @param filter the way to the item that holds {@code value}, with no words for the qualifier; null if it has none
     */
    public record Head(PathToken id, @Nullable Steps filter, String value) {}

    /** Empty if a mistake is reported. */
    public static Optional<WritablePath> parse(Spanned<String> text, PathDialect dialect, Diagnostics diagnostics) {
        PathDiagnostics mistakes = new PathDiagnostics("the path `" + text.value() + "`", diagnostics);
        return PathParser.parse(SourceText.of(text), dialect.hasShortSteps(), mistakes).flatMap(written -> {
            List<WrittenPath.Head> heads = Stream.concat(written.anchors().stream(), Stream.of(written.target()))
                    .toList();
            if (!heads.stream().allMatch(head -> isWritable(head, text.span(), dialect, mistakes))) {
                return Optional.empty();
            }
            return Optional.of(new WritablePath(written.anchors().stream().map(WritablePath::head).toList(),
                    head(written.target()), written.steps(), mistakes));
        });
    }

    private static boolean isWritable(WrittenPath.Head head, Span path, PathDialect dialect, PathDiagnostics mistakes) {
        PathToken id = head.id();
        if (dialect.trailers().contains(id.text())) {
            mistakes.report(path, "`" + id.text() + "` is a trailer, which is written for you");
            return false;
        }
        if (head.filter() != null && head.filter().anyElement()) {
            mistakes.report(path, "`[*=…]` does not say where its value is written")
                    .help("name the element, as in `" + id.text() + "[2=" + head.filter().value() + "]03`");
            return false;
        }
        Optional<List<String>> ids = dialect.ids(id, mistakes);
        if (ids.isPresent() && ids.get().size() > 1) {
            mistakes.report(id.span(), "`" + id.text() + "` stands for several tags").help("name the one to write");
        }
        return ids.isPresent() && ids.get().size() == 1;
    }

    private static Head head(WrittenPath.Head written) {
        WrittenPath.Filter filter = written.filter();
        return filter == null
                ? new Head(written.id(), null, "")
                : new Head(written.id(), new Steps(written.id(), filter.steps(), null, null), filter.value());
    }
}
