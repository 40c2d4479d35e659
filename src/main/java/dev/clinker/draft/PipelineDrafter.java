package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.Resources;
import dev.clinker.format.text.FileSignature;
import dev.clinker.format.zip.Unzipper;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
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
                Branches.of(files, alike -> propose(new FileSample(compiler, alike, resources), encoding)));
    }

    private static Proposal propose(FileSample sample, @Nullable Charset encoding) throws IOException {
        Proposal proposal = switch (FileSignature.of(sample.context().input())) {
            case ZIP -> SheetDraft.propose(sample);
            case PARQUET -> ParquetDraft.propose(sample);
            case OLD_WORKBOOK -> throw FileSignature.OLD_WORKBOOK.insteadOf("an xlsx workbook");
            case GZIP, ZSTD, OTHER -> proposeForText(sample, FileHead.of(sample.context(), encoding));
        };
        sample.verify(proposal);
        return proposal;
    }

    private static Proposal proposeForText(FileSample sample, FileHead head) throws IOException {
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
    private static Proposal inOwnCharset(FileHead head, IOFunction<FileHead, Proposal> drafting) throws IOException {
        if (!head.guessed()) {
            return drafting.apply(head);
        }
        try {
            return drafting.apply(head.withoutGuess());
        } catch (BadFile undeclared) {
            return drafting.apply(head);
        }
    }

    /**
     * Sorts the files of one upload, which are several if it is a zip, into those that one source can read together.
     */
    private static final class Branches {
        /** Each later file is taken to be like an earlier one that has its extension. */
        private static final int MOST_DRAFTED_ALONE = 30;

        private Branches() {}

        private record Group(Proposal ofFirst, List<Input> files) {}

        /**
         * @param drafting proposes one source for some files
         * @throws BadFile if none of the files can be read
         */
        static List<ProposalText.Branch> of(List<Input> files, IOFunction<List<Input>, Proposal> drafting)
                throws IOException {
            List<Group> groups = new ArrayList<>();
            List<String> unread = new ArrayList<>();
            List<BadFile> faults = new ArrayList<>();
            for (Input file : files.subList(0, Math.min(files.size(), MOST_DRAFTED_ALONE))) {
                try {
                    add(groups, file, drafting.apply(List.of(file)));
                } catch (BadFile fault) {
                    faults.add(fault);
                    unread.add(file.name());
                }
            }
            if (groups.isEmpty()) {
                throw faults.getFirst();
            }
            for (Input file : files.stream().skip(MOST_DRAFTED_ALONE).toList()) {
                groups.stream()
                        .filter(group -> extension(group.files().getFirst()).equalsIgnoreCase(extension(file)))
                        .findFirst()
                        .ifPresentOrElse(group -> group.files().add(file), () -> unread.add(file.name()));
            }
            List<ProposalText.Branch> branches = new ArrayList<>();
            for (Group group : groups) {
                Proposal proposal = group.files().size() == 1 ? group.ofFirst() : drafting.apply(group.files());
                List<String> names = group.files().stream().map(Input::name).toList();
                branches.add(new ProposalText.Branch(proposal, names, branches.isEmpty() ? unread : List.of()));
            }
            return branches;
        }

        private static void add(List<Group> groups, Input file, Proposal proposal) {
            groups.stream()
                    .filter(group -> group.ofFirst().isLike(proposal))
                    .findFirst()
                    .ifPresentOrElse(group -> group.files().add(file),
                            () -> groups.add(new Group(proposal, new ArrayList<>(List.of(file)))));
        }

        private static String extension(Input file) {
            return UserPaths.extension(file.name());
        }
    }
}
