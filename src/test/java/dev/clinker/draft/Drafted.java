package dev.clinker.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.Resources;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.PlanLimits;
import dev.clinker.spill.DiskBudget;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import dev.clinker.testing.BytesInput;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** A sample and the pipeline that was drafted from it. */
record Drafted(String name, byte[] sample, String yaml) {
    private static final int PLENTY = 64 << 20;

    static Drafted from(String sample) {
        return from(sample.getBytes(UTF_8));
    }

    static Drafted from(byte[] sample) {
        return from("sample.dat", sample, null);
    }

    static Drafted from(String name, byte[] sample, Charset encoding) {
        Runnable neverStops = () -> {};
        // A space makes a directory of its own only if it spills, and removes it.
        try (SpillSpace spill = new SpillSpace(PathUtils.getTempDirectory(), new MemoryBudget(PLENTY),
                new DiskBudget(PLENTY), neverStops)) {
            Resources resources = new Resources(PLENTY, PLENTY, spill, (cause, message) -> {}, neverStops);
            PipelineDrafter drafter = new PipelineDrafter(new PipelineCompiler(PlanLimits.DEFAULT));
            return new Drafted(name, sample, drafter.draft(new BytesInput(name, sample), encoding, resources, 100));
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** What the draft writes when it is run on its sample. */
    String result() {
        return run().text("result");
    }

    Outcome run() {
        return Job.of(yaml).input("files/" + name, sample).run();
    }

    List<String> types() {
        return Job.of(yaml).plan().sources().getFirst().schema().columns().stream()
                .map(column -> column.type().toString())
                .toList();
    }
}
