package dev.clinker.cxl.builtin;

import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.util.regex.PatternSyntaxException;
import org.safere.PatternAnalysis;
import org.safere.Utf8Input;
import org.safere.Utf8Matcher;

/** A user's regular expression in RE2's syntax, found safe to compile. It matches UTF-8, in linear time. */
public final class Regex implements Parameter.Costly {
    private static final int MAX_SOURCE_BYTES = 16 << 10;
    private static final int INSTRUCTIONS_PER_STEP = 32;
    private static final int STEPS_PER_COST = 4;
    private static final int GROUPS_COPIED_PER_INSTRUCTION = 16;
    /** Reading a text again is charged at this fraction of the worst case, which is seldom met. */
    private static final int REREADS_PER_READ = 16;

    private final String source;
    private final int size;
    private final long compileSteps;
    private final boolean mayReread;
    /** At worst, each byte read runs every instruction, and each of those copies the groups. */
    private final long instructionsPerByte;
    private final RegexProgram program;

    private Regex(String source, Re2Syntax syntax) {
        this.source = source;
        this.program = new RegexProgram(syntax.translation(), syntax.bytesOfAState());
        PatternAnalysis analysis = program.forSearchOf(0).analysis();
        this.size = analysis.programSize();
        this.compileSteps = syntax.cost() * STEPS_PER_COST;
        this.mayReread = syntax.mayReread();
        this.instructionsPerByte = size * (1L + analysis.captureCount() / GROUPS_COPIED_PER_INSTRUCTION);
    }

    /** @throws RecordFailure if it is malformed or too costly to compile */
    public static Regex compile(StringValue text) {
        if (text.byteLength() > MAX_SOURCE_BYTES) {
            throw invalid(text, "it is longer than 16 KiB");
        }
        String source = text.toString();
        Re2Syntax syntax = Re2Syntax.read(source);
        String fault = syntax.fault();
        if (fault != null) {
            throw invalid(text, fault);
        }
        try {
            return new Regex(source, syntax);
        } catch (PatternSyntaxException e) {
            throw invalid(text, e.getDescription());
        }
    }

    /** What compiling would take, in the units of a {@link dev.clinker.diagnostic.PatternBudget}. */
    public static long cost(String source) {
        return Re2Syntax.read(source).cost();
    }

    @Override
    public long steps() {
        return compileSteps;
    }

    /** In instructions, each of which may have to run for each character of a text. */
    public int size() {
        return size;
    }

    /** For a pattern outside CXL, whose caller bounds the matching. */
    public boolean isFoundIn(String text) {
        return isFoundIn(StringValue.of(text));
    }

    /** As it was written. */
    @Override
    public String toString() {
        return source;
    }

    boolean isFoundIn(Work work, StringValue text) {
        chargeForSearch(work, text);
        return isFoundIn(text);
    }

    /** Its positions count bytes from the start of the text. One pass over the text is paid for. */
    Utf8Matcher matcher(Work work, StringValue text) {
        chargeForSearch(work, text);
        return program.forSearchOf(text.byteLength()).matcher(input(text));
    }

    /** Before a matcher looks for a further match among so many bytes. */
    void chargeForNext(Work work, int bytesLeft) {
        long reread = mayReread ? bytesLeft / REREADS_PER_READ : 0;
        work.charge(1 + (1 + reread) * instructionsPerByte / INSTRUCTIONS_PER_STEP);
    }

    /** A search cannot be interrupted, so its worst case is charged beforehand. */
    private void chargeForSearch(Work work, StringValue text) {
        work.charge(text.byteLength() * instructionsPerByte / INSTRUCTIONS_PER_STEP);
    }

    private boolean isFoundIn(StringValue text) {
        return program.forSearchOf(text.byteLength()).find(input(text));
    }

    private static Utf8Input input(StringValue text) {
        return Utf8Input.trusted(text.bytes(), text.start(), text.byteLength());
    }

    private static RecordFailure invalid(StringValue text, String why) {
        return new RecordFailure("cannot use the regex " + ValueText.quote(text) + ": " + why).withValue(text);
    }
}
