package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.Resources;
import dev.clinker.format.text.Signature;
import dev.clinker.format.zip.Unzipper;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Drafts pipelines. Holds no state, so threads may share it. */
public final class PipelineDrafter {
    private static final Pattern XML = Pattern.compile("\\s*+<(?:[?!]|[\\p{L}_][^\\s<>,;]*+[\\s>])");
    /** Also after a comment or a code fence, so that the reader says what is wrong with those. */
    private static final Pattern JSON = Pattern.compile("(?:\\s*+(?://|```).*+){0,20}+"
            + "\\s*+(?:\\{\\s*+[\"}]|\\[\\s*+(?:[\\[{\"\\d]|]\\s*+$))");

    private final PipelineCompiler compiler;

    public PipelineDrafter(PipelineCompiler compiler) {
        this.compiler = compiler;
    }

    /**
     * The YAML of a pipeline that has been compiled, and has read the file's first records.
     *
     * @param encoding the charset of a text file that has no byte order mark, if the caller knows it
     * @param resources its warnings are not used: the readers' warnings become comments
     * @param mostFiles that a zip may hold
     * @throws BadFile if the file cannot be read at all
     * @throws LimitExceeded if reading it takes more than the resources allow
     */
    public String draft(Input upload, @Nullable Charset encoding, Resources resources, int mostFiles)
            throws IOException {
        List<Input> files = new Unzipper(mostFiles, resources.expandedSize()).filesIn(upload);
        return ProposalText.of(upload.name(),
                Branches.of(files, alike -> propose(new Sample(compiler, alike, resources), encoding)));
    }

    private static Proposal propose(Sample sample, @Nullable Charset encoding) throws IOException {
        Proposal proposal = switch (Signature.of(sample.context().input())) {
            case ZIP -> SheetDraft.propose(sample);
            case PARQUET -> ParquetDraft.propose(sample);
            case OLD_WORKBOOK -> throw Signature.OLD_WORKBOOK.insteadOf("an xlsx workbook");
            case GZIP, ZSTD, OTHER -> proposeForText(sample, Head.of(sample.context(), encoding));
        };
        sample.verify(proposal);
        return proposal;
    }

    private static Proposal proposeForText(Sample sample, Head head) throws IOException {
        Optional<MessageFormat> messages = MessageFormat.of(head.text());
        if (messages.isPresent()) {
            return inOwnCharset(head, text -> MessageDraft.propose(sample, text, messages.get()));
        }
        if (XML.matcher(head.text()).lookingAt()) {
            return inOwnCharset(head, text -> XmlDraft.propose(sample, text));
        }
        if (JSON.matcher(head.text()).lookingAt()) {
            return JsonDraft.propose(sample, head);
        }
        Optional<CsvSniffer.Finding> delimited = CsvSniffer.find(head.text());
        if (delimited.isPresent()) {
            return CsvDraft.propose(sample, head, delimited.get());
        }
        Optional<FixedDraft> aligned = FixedDraft.find(head);
        return aligned.isPresent()
                ? aligned.get().propose(sample)
                : CsvDraft.propose(sample, head, CsvSniffer.lastResort(head.text()));
    }

    /** For a format whose files can name their charset: a guess is used only if reading fails without it. */
    private static Proposal inOwnCharset(Head head, IOFunction<Head, Proposal> drafting) throws IOException {
        if (!head.guessed()) {
            return drafting.apply(head);
        }
        try {
            return drafting.apply(head.withoutGuess());
        } catch (BadFile undeclared) {
            return drafting.apply(head);
        }
    }
}
