package dev.clinker.format.edi.path;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;

/** Reports what is wrong with one path or id, quoting all of it and pointing at the part. */
public final class PathDiagnostics {
    private final String subject;
    private final Diagnostics diagnostics;

    /** @param subject such as "the path `N102`" */
    public PathDiagnostics(String subject, Diagnostics diagnostics) {
        this.subject = subject;
        this.diagnostics = diagnostics;
    }

    public Diagnostics.Report report(Span place, String problem) {
        return diagnostics.error(Code.INVALID_VALUE, place, "in " + subject + ", " + problem);
    }
}
