package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.InputPortConfig;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks that the records bound to a composition's port have the columns that it needs. They pass unchanged. */
final class InputPortCheck {
    private InputPortCheck() {}

    static CheckedNode check(InputPortConfig config, Site site) {
        Flow flow = site.input().flow();
        List<Column> columns = new ArrayList<>(flow.schema().columns());
        boolean open = flow.open();
        for (Spanned<Column> need : config.needs().spanned()) {
            String name = need.value().name();
            int position = flow.schema().indexOf(name);
            if (position < 0) {
                open = true;
                reportMissing(need, site);
            } else if (!fits(columns.get(position).type().kind(), need.value().type().kind())) {
                reportMismatch(need, columns.get(position), site);
                columns.set(position, Column.of(name, Type.ERROR));
            }
        }
        return new CheckedNode(Optional.empty(),
                new Flow(new Schema(columns), flow.lineage(), flow.emitted(), open, flow.provenance()));
    }

    private static boolean fits(Kind given, Kind needed) {
        return given == needed || needed == Kind.ANY || Set.of(Kind.ANY, Kind.NULL, Kind.ERROR).contains(given);
    }

    private static void reportMissing(Spanned<Column> need, Site site) {
        Flow flow = site.input().flow();
        if (!flow.open() && site.hasRoomForErrors()) {
            site.diagnostics().error(Code.UNKNOWN_COLUMN, site.input().span(),
                    "the port `%s` needs a column `%s`, which these records lack"
                            .formatted(site.name(), need.value().name()))
                    .help("declare it in the source's `schema`, or emit it upstream")
                    .suggest(need.value().name(), flow.schema().names())
                    .related("needed here", need.span());
        }
    }

    private static void reportMismatch(Spanned<Column> need, Column given, Site site) {
        site.diagnostics().error(Code.TYPE_MISMATCH, site.input().span(),
                "the port `%s` needs `%s` to be of type `%s`, but it is `%s`"
                        .formatted(site.name(), given.name(), need.value().type().kind(), given.type().kind()))
                .help("a port converts nothing; convert the column in a transform before the call")
                .related("needed here", need.span());
    }
}
