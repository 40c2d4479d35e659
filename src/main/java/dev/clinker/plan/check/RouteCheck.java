package dev.clinker.plan.check;

import dev.clinker.cxl.Expression;
import dev.clinker.cxl.check.Scope;
import dev.clinker.plan.config.RouteConfig;
import dev.clinker.plan.graph.RouteNode;
import java.util.List;

/** Checks a route's conditions. Its rows pass unchanged, but for a note of the port. */
final class RouteCheck {
    private RouteCheck() {}

    static CheckedNode check(RouteConfig config, Site site) {
        Scope scope = site.scope(site.input().flow());
        Flow flow = site.context().marking().ofRoute(site.input().flow());
        List<Expression> conditions = config.conditions().values().values().stream()
                .map(text -> site.context().cxl().condition(text, scope, site.diagnostics()))
                .toList();
        return new CheckedNode(config.ports().map(ports -> new RouteNode(site.name(), site.span(), site.input().port(),
                flow.schema(), ports, conditions, config.inclusive())), flow);
    }
}
