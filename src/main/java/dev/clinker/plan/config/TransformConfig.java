package dev.clinker.plan.config;

import dev.clinker.cxl.Program;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/** A transform. */
public record TransformConfig(
        Optional<SourceText> program,
        Optional<WindowConfig> window,
        List<ValidationConfig> validations,
        long maxExpansion,
        Items<DeclaredVariable> declares,
        List<LogConfig> log) implements NodeBody {

    private static final Keys KEYS = new Keys("a transform's `config`")
            .hint("phase", Shapes.oneOf("runtime").refuse("init", "pass the value in `vars`, or join it in with a "
                    + "`combine`"), "Only `runtime`.")
            .hint("batch_size", Shapes.longFrom(1), "Accepted; changes nothing.")
            .refuse("log_rule", LogConfig.USE_TRACE);
    private static final Key<SourceText> CXL = KEYS.required("cxl", Shapes.CXL, "The program, run once a record.");
    private static final OptionalKey<WindowConfig> WINDOW = KEYS.optional("analytic_window", WindowConfig.SHAPE,
            "The partitions that the program's `$window` calls see.");
    private static final OptionalKey<Items<ValidationConfig>> VALIDATIONS = KEYS.optional("validations",
            Shapes.listOf(ValidationConfig.SHAPE), "Checks of each record that the program lets through.");
    private static final Key<Long> MAX_EXPANSION = KEYS.withDefault("max_expansion", Shapes.longFrom(0),
            (long) Program.DEFAULT_MAX_EXPANSION, "The most records that `emit each` may make of one.");
    private static final OptionalKey<Items<DeclaredVariable>> DECLARES = KEYS.optional("declares",
            Shapes.listOf(DeclaredVariable.SHAPE), "The `$record` and `$pipeline` variables that this node writes.");
    private static final OptionalKey<Items<LogConfig>> LOG = KEYS.optional("log", Shapes.listOf(LogConfig.SHAPE),
            "Checked, but no events are written.");

    static final Keys NODE = new Keys("a transform").include(Wiring.INPUT_KEYS);
    private static final Key<TransformConfig> CONFIG = NODE.required("config",
            KEYS.readAs(TransformConfig::readConfig), "The program and its validations.");

    static NodeParts read(Fields node) {
        return NodeParts.of(Wiring.input(node), node, CONFIG);
    }

    private static TransformConfig readConfig(Fields fields) {
        List<LogConfig> log = Partial.items(fields, LOG).values();
        if (!log.isEmpty()) {
            fields.diagnostics().warning(Code.NO_EFFECT, fields.keySpan(LOG), "`log` writes no events")
                    .help(LogConfig.USE_TRACE);
        }
        Optional<WindowConfig> window = fields.isBroken(WINDOW) ? Optional.of(WindowConfig.BROKEN) : fields.get(WINDOW);
        return new TransformConfig(fields.find(CXL).map(Spanned::value), window,
                Partial.items(fields, VALIDATIONS).values(), fields.get(MAX_EXPANSION), Partial.items(fields, DECLARES),
                log);
    }
}
