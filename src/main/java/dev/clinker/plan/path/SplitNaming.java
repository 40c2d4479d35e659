package dev.clinker.plan.path;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.safere.Matcher;
import org.safere.Pattern;

/** How the files of a split output are named. */
public final class SplitNaming {
    public static final SplitNaming DEFAULT = new SplitNaming("{stem}_{seq:04}.{ext}", 4);

    private static final int MAX_DIGITS = 20;
    private static final Pattern SEQUENCE = Pattern.compile("\\{seq:([0-9]{1,3})\\}");
    private static final Pattern TOKEN = Pattern.compile("\\{stem\\}|\\.?\\{ext\\}|" + SEQUENCE.pattern());

    private final String pattern;
    private final int digits;

    private SplitNaming(String pattern, int digits) {
        this.pattern = pattern;
        this.digits = digits;
    }

    /** Nothing, once reported, unless the pattern is a file name with exactly one {@code {seq:N}}. */
    public static Optional<SplitNaming> check(Spanned<String> written, Diagnostics diagnostics) {
        Optional<String> pattern = UserPaths.check(written, diagnostics);
        Optional<SplitNaming> naming = pattern.flatMap(SplitNaming::parse);
        if (pattern.isPresent() && naming.isEmpty()) {
            diagnostics.error(Code.INVALID_VALUE, written.span(),
                    "`naming` must be a file name with exactly one `{seq:N}`, N from 1 to %d, but is `%s`"
                            .formatted(MAX_DIGITS, written.value()))
                    .help("it may also use `{stem}` and `{ext}`, as in `" + DEFAULT.pattern + "`");
        }
        return naming;
    }

    private static Optional<SplitNaming> parse(String pattern) {
        Matcher sequences = SEQUENCE.matcher(pattern);
        int digits = sequences.find() ? Integer.parseInt(sequences.group(1)) : 0;
        boolean plainRest = StringUtils.containsNone(TOKEN.matcher(pattern).replaceAll(""), "{}/\\");
        boolean valid = digits >= 1 && digits <= MAX_DIGITS && !sequences.find() && plainRest;
        return valid ? Optional.of(new SplitNaming(pattern, digits)) : Optional.empty();
    }

    public String pattern() {
        return pattern;
    }

    /**
     * @param path the output's path, with its tokens filled in
     * @param number of the file, from 1
     */
    public String pathOf(String path, long number) {
        StringBuilder named = new StringBuilder(UserPaths.folder(path));
        String extension = UserPaths.extension(path);
        Matcher tokens = TOKEN.matcher(pattern);
        while (tokens.find()) {
            String value = switch (tokens.group()) {
                case "{stem}" -> UserPaths.stem(path);
                case "{ext}" -> extension;
                case ".{ext}" -> PathTemplate.between(".", extension, "");
                default -> StringUtils.leftPad(Long.toString(number), digits, '0');
            };
            tokens.appendReplacement(named, Matcher.quoteReplacement(value));
        }
        return tokens.appendTail(named).toString();
    }
}
