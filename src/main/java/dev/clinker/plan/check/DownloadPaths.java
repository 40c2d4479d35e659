package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.path.PathTemplate;
import dev.clinker.plan.path.SplitNaming;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The paths of a job's downloads, as far as the plan knows them. Only the sheets of a workbook may share one. */
final class DownloadPaths {
    private final Map<Claim, Span> claims = new HashMap<>();

    /** By their paths as written. */
    private final Map<String, Workbook> workbooks = new HashMap<>();

    private record Workbook(boolean oneFile, Map<String, Span> sheets) {}

    /** Paths that name input files clash for certain only if those are the same source's. */
    private record Claim(String path, Optional<String> perFileSource) {}

    void claimRejectFile(Spanned<String> path, Diagnostics diagnostics) {
        claim(new Claim(path.value(), Optional.empty()), path, diagnostics);
    }

    /** Claims the first file that the output makes. */
    void claimOutput(Spanned<PathTemplate> path, Optional<SplitNaming> naming, Optional<String> perFileSource,
            Diagnostics diagnostics) {
        String whole = path.value().sample();
        String first = naming.map(split -> split.pathOf(whole, 1)).orElse(whole);
        claim(new Claim(first, perFileSource), path.map(PathTemplate::text), diagnostics);
    }

    /**
     * Notes an output's sheet, and says whether it joins the workbook of an earlier output.
     *
     * @param oneFile whether the output has neither a {@code split} nor a file for each input file
     */
    boolean joinsWorkbook(Spanned<PathTemplate> path, String sheet, boolean oneFile, Diagnostics diagnostics) {
        Workbook workbook = workbooks.computeIfAbsent(path.value().text(),
                unused -> new Workbook(oneFile, new TreeMap<>(String.CASE_INSENSITIVE_ORDER)));
        boolean joins = !workbook.sheets.isEmpty();
        Span first = workbook.sheets.putIfAbsent(sheet, path.span());
        if (joins && !(oneFile && workbook.oneFile)) {
            diagnostics.error(Code.CONFLICT, path.span(), "outputs that share the workbook `%s` can have neither a "
                    .formatted(path.value().text()) + "`split` nor `{source_file}` or `{source_path}`")
                    .help("give one of them another `path`");
        } else if (first != null) {
            diagnostics.error(Code.DUPLICATE_NAME, path.span(),
                    "two outputs write the `sheet` `%s` of `%s`".formatted(sheet, path.value().text()))
                    .help("give one of them another `sheet` in its `options`, or another `path`")
                    .related("the other is here", first);
        }
        return joins;
    }

    private void claim(Claim claim, Spanned<String> shown, Diagnostics diagnostics) {
        Span first = claims.putIfAbsent(claim, shown.span());
        if (first != null) {
            diagnostics.error(Code.DUPLICATE_NAME, shown.span(),
                    "two downloads have the path `%s`".formatted(shown.value()))
                    .help("give one of them another `path`")
                    .related("the other is here", first);
        }
    }
}
