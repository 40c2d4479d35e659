package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.nested.Node;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.xml.XmlOutline;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** XML, written as JSON, which can hold whatever repeats. */
final class XmlDraft {
    private static final String OWN_TEXT = "#text";

    /** The fields that hold text, in the order first seen. */
    private final Set<String> fields = new LinkedHashSet<>();
    /** The elements that have attributes or children. */
    private final Set<String> containers = new HashSet<>();
    private final Set<String> repeated = new LinkedHashSet<>();
    private final Set<String> everFilled = new HashSet<>();

    private XmlDraft() {}

    static Proposal propose(FileSample sample, FileHead head) throws IOException {
        XmlOutline outline = XmlOutline.of(sample.context(), head.encoding());
        Proposal proposal = head.propose("xml");
        if (!outline.recordPath().isEmpty()) {
            proposal.option("record_path", String.join("/", outline.recordPath()),
                    outline.leavesOut() ? "CHECK: the attributes and elements outside these are not read" : "");
        }
        if (outline.qualified()) {
            proposal.option("namespace_handling", "qualify", "some elements differ only in their prefix");
        }
        XmlDraft draft = new XmlDraft();
        sample.trees(outline.records(sample.context(), head.encoding())).forEach(root -> draft.visit("", root));
        List<ProposedColumn> outer = outline.hasBankEntries() ? accountColumns(outline, proposal) : List.of();
        draft.declare(proposal, outer, !outline.hasBankEntries());
        TextColumns.type(sample, proposal, TextColumns.Commas.UNLIKELY_DECIMAL);
        proposal.writeJson("array", true, false);
        return proposal;
    }

    /** An account has an IBAN or another number. */
    private static List<ProposedColumn> accountColumns(XmlOutline outline, Proposal proposal) {
        String statement = outline.recordPath().reversed().get(1);
        proposal.option("within", List.of(statement), "each entry gets the account of its own statement");
        return Stream.of("Id", "Acct.Id.IBAN", "Acct.Id.Othr.Id")
                .map(field -> ProposedColumn.text(statement + "." + field).with("path", statement + "/" + field))
                .toList();
    }

    private void visit(String path, Node node) {
        FileSample.requireShortName(path);
        Node own = node instanceof Node.Group group ? group.own() : node;
        if (own != null) {
            fields.add(path);
            if (!Spaces.trim(ValueText.of(own.raw().untyped())).isEmpty()) {
                everFilled.add(path);
            }
        }
        if (node instanceof Node.Group group) {
            containers.add(path);
            Set<String> seen = new HashSet<>();
            for (Node.Member member : group.members()) {
                String inner = path.isEmpty() ? member.key() : path + "." + member.key();
                if (!seen.add(inner)) {
                    repeated.add(inner);
                }
                visit(inner, member.node());
            }
        }
        FileSample.requireFewColumns(Math.max(fields.size(), containers.size()));
    }

    /**
     * The outermost element that repeats with several fields gives rows, so that those fields stay together.
     *
     * @param maySplit false where the record has an amount that each of those rows would count again
     */
    private void declare(Proposal proposal, List<ProposedColumn> outer, boolean maySplit) {
        fields.removeIf(field -> containers.contains(field) && !everFilled.contains(field));
        List<String> groups = repeated.stream()
                .filter(path -> fields.stream().filter(field -> isWithin(field, path)).count() > 1)
                .sorted(Comparator.comparingInt(path -> StringUtils.countMatches(path, '.')))
                .toList();
        if (maySplit && !groups.isEmpty()) {
            repeated.remove(groups.getFirst());
            Map<String, Object> split = new TreeMap<>(Map.of("field", groups.getFirst(), "mode", "split"));
            proposal.keys.add(new Proposal.Setting("split_to_rows", List.of(split), "a row for each one"));
        }
        groups.stream().skip(maySplit ? 1 : 0).forEach(group -> proposal.remarks.add("CHECK: " + ValueText.quote(group)
                + " repeats too. Each of its fields is a list, and the lists line up only if none is ever absent."));
        if (fields.isEmpty()) {
            throw new BadFile("the document has no element or attribute that could be a field");
        }
        proposal.declare(Stream.concat(outer.stream(), fields.stream().map(this::column)).toList());
    }

    private ProposedColumn column(String field) {
        if (field.isEmpty()) {
            return ProposedColumn.text(OWN_TEXT);
        }
        ProposedColumn column = ProposedColumn.text(containers.contains(field) ? field + "." + OWN_TEXT : field)
                .reading(field);
        return repeated.stream().anyMatch(path -> isWithin(field, path)) ? column.multiple() : column;
    }

    private static boolean isWithin(String field, String path) {
        return field.startsWith(path) && (field.length() == path.length() || field.charAt(path.length()) == '.');
    }
}
