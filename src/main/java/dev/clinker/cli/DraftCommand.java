package dev.clinker.cli;

import dev.clinker.format.text.Encodings;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.PlanLimits;
import dev.clinker.service.preview.BoundedDraft;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "draft", description = "Prints a pipeline that runs on a sample file.")
final class DraftCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "SAMPLE", description = "A file in any format that a source reads, or `-`.")
    private Path sample = Path.of("");

    @Option(names = "--encoding", paramLabel = "CHARSET", description = "The charset, if it is not UTF-8.")
    private @Nullable String encoding;

    DraftCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Charset charset = encoding == null
                ? null
                : Encodings.named(encoding).orElseThrow(() -> Exit.refused(
                        "`--encoding` cannot be `%s`; name a charset, such as `windows-1252`".formatted(encoding)));
        try (Scratch scratch = new Scratch(terminal)) {
            terminal.print(BoundedDraft.of(scratch.input(sample), charset, new PipelineCompiler(PlanLimits.DEFAULT),
                    Scratch.limits(), scratch.newDirectory()));
        }
        return Exit.SUCCESS;
    }
}
