package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.plan.path.UserPaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/** Sorts the files of one upload, which are several if it is a zip, into those that one source can read together. */
final class Branches {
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
