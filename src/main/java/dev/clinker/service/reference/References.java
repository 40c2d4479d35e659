package dev.clinker.service.reference;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.FileText;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.service.job.store.DeclaredOutput;
import dev.clinker.service.job.store.Delivery;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobFiles;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.StoredFiles;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.reference.ReferenceSyntax.Reference;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.settings.NameLimits;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.storage.Store;
import dev.clinker.service.storage.Stores;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.web.Problem;
import dev.clinker.yaml.Yaml;
import dev.clinker.yaml.YamlNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Resolves what the parts {@code inputs} and {@code outputs} name, as far as the request's owner may. */
@Service
public class References {
    private final JobRepository jobs;
    private final JobFiles jobFiles;
    private final StoredFiles storedFiles;
    private final Stores stores;
    private final PartOpener opener;
    private final Limits limits;

    /**
     * A request with its references resolved.
     *
     * @param parts the uploads and then the files that were referred to, without {@code inputs} and {@code outputs}
     * @param deliveries by output; empty if {@code outputs} was not sent
     */
    public record Resolved(Parts parts, Optional<Map<String, Delivery>> deliveries) {}

    References(JobRepository jobs, JobFiles jobFiles, StoredFiles storedFiles, Stores stores, PartOpener opener,
            Limits limits) {
        this.jobs = jobs;
        this.jobFiles = jobFiles;
        this.storedFiles = storedFiles;
        this.stores = stores;
        this.opener = opener;
        this.limits = limits;
    }

    /** For a request that has its own pipeline. */
    public Resolved resolve(Submission submission) throws IOException {
        return resolve(submission, () -> submission.parts().text(submission.parts().pipeline()));
    }

    /** @throws Problem if a reference is malformed, missing or another owner's */
    public Resolved resolve(Submission submission, IOSupplier<String> pipeline) throws IOException {
        Parts sent = submission.parts();
        Resolution resolution = new Resolution(submission);
        Optional<String> inputs = resolution.take(Part.INPUTS, pipeline);
        Optional<String> outputs = resolution.take(Part.OUTPUTS, pipeline);
        resolution.addAll(ReferenceSyntax.inputs(inputs.orElse("")));
        return new Resolved(new Parts(sent.owner(), resolution.parts, opener.of(sent.owner(), sent.opener())),
                outputs.map(ReferenceSyntax::outputs));
    }

    /** Refuses what the owner may not use, or may no longer, and counts a stored file as used. */
    public void checkReused(String owner, Part part) {
        if (part.location() instanceof Part.InStore object) {
            stores.readable(owner, object.store());
        } else if (part.location() instanceof Part.InStoredFile) {
            storedFiles.use(owner, Objects.requireNonNull(part.sha256()));
        }
    }

    /** The plan's downloads, each with its delivery. */
    public List<DeclaredOutput> declare(String owner, CompiledPlan plan, Map<String, Delivery> deliveries) {
        List<DeclaredOutput> outputs = plan.downloads().stream()
                .map(download -> DeclaredOutput.of(download, deliveries.get(download.name())))
                .toList();
        Set<List<String>> keys = new HashSet<>();
        deliveries.forEach((name, delivery) -> {
            DeclaredOutput output = DeclaredOutput.named(name, outputs);
            stores.writable(owner, delivery.store());
            if (output.split() && !delivery.isPrefix()) {
                throw refusal("`%s` may be several files, so `outputs` must give it a `prefix`".formatted(name));
            }
            if (!delivery.isPrefix() && !keys.add(List.of(delivery.store(), delivery.key()))) {
                throw refusal("`outputs` has the key `%s` twice; give each its own".formatted(delivery.key()));
            }
        });
        return outputs;
    }

    /** A pipeline may have a source called {@code inputs} or {@code outputs}, and that part then holds its data. */
    private static boolean hasSource(String pipeline, String name) {
        YamlNode nodes = Yaml.parse(new FileText(null, pipeline), new Diagnostics())
                .flatMap(document -> document.member("nodes"))
                .orElse(null);
        return nodes instanceof YamlNode.Sequence list
                && list.items().stream().anyMatch(node -> has(node, "type", "source") && has(node, "name", name));
    }

    private static boolean has(YamlNode node, String key, String text) {
        return node.member(key).orElse(null) instanceof YamlNode.Scalar scalar && scalar.text().equals(text);
    }

    private static Problem refusal(String detail) {
        return new Problem(HttpStatus.UNPROCESSABLE_CONTENT, detail);
    }

    /** The parts of one request, as they are gathered. */
    private final class Resolution {
        private final Submission submission;
        private final String owner;
        private final List<Part> parts;
        private int files;

        Resolution(Submission submission) {
            this.submission = submission;
            this.owner = submission.parts().owner();
            this.parts = new ArrayList<>(submission.parts().all());
            this.files = submission.parts().files().size();
        }

        /** The text of a part that is not one of the job's files. */
        Optional<String> take(String name, IOSupplier<String> pipeline) throws IOException {
            List<Part> sent = parts.stream().filter(part -> part.name().equals(name)).toList();
            if (sent.isEmpty() || hasSource(pipeline.get(), name)) {
                return Optional.empty();
            }
            Part part = sent.getFirst();
            if (sent.size() > 1) {
                throw refusal("the part `%s` is repeated; send it once".formatted(name));
            }
            if (part.size() > limits.pipelineSize().toBytes()) {
                String what = "`%s` is larger than %d bytes".formatted(name, limits.pipelineSize().toBytes());
                throw Problem.overLimit(HttpStatus.CONTENT_TOO_LARGE, what, "pipeline-size");
            }
            String text = submission.parts().text(part);
            submission.drop(part);
            parts.remove(part);
            files--;
            return Optional.of(text);
        }

        void addAll(Map<String, List<Reference>> references) throws IOException {
            Set<String> sent = parts.stream().map(Part::name).collect(Collectors.toSet());
            for (Map.Entry<String, List<Reference>> each : references.entrySet()) {
                String part = checkedName(each.getKey());
                if (Parts.isText(part)) {
                    throw refusal("`inputs` cannot give `%s`; send that as a part of its own".formatted(part));
                }
                if (sent.contains(part) && !part.equals(Part.FILES)) {
                    throw refusal("`%s` has both a part and an entry in `inputs`; leave one out".formatted(part));
                }
                for (Reference reference : each.getValue()) {
                    switch (reference) {
                        case Reference.ToFile file -> addFile(part, file);
                        case Reference.ToJob job -> addOutput(part, job);
                        case Reference.ToObject object -> addObject(part, object);
                        case Reference.ToPrefix prefix -> addObjects(part, prefix);
                    }
                }
            }
        }

        private void addFile(String part, Reference.ToFile reference) {
            String id = Sha256.PREFIX + reference.sha256();
            if (part.equals(Part.FILES) && reference.name().isEmpty()) {
                throw refusal("under `files`, `%s` needs a `name` for a source to pick it by".formatted(id));
            }
            StoredFiles.StoredFile file = storedFiles.use(owner, reference.sha256()).orElseThrow(() -> refusal(
                    "you have no file `%s`; send it, or the rest of it, with `PUT /files/%<s`".formatted(id)));
            add(new Part(part, reference.name().orElse(part), file.received(), file.sha256(),
                    new Part.InStoredFile(file.folder())));
        }

        private void addOutput(String part, Reference.ToJob reference) {
            Job job = succeeded(reference);
            List<StoredOutput> outputs = job.outputs().stream().anyMatch(any -> any.name().equals(reference.output()))
                    ? jobFiles.outputsNamed(job.id(), reference.output())
                    : List.of(jobFiles.outputAt(job.id(), reference.output()).orElseThrow(() -> refusal(
                            "job `%s` has no output `%s`; %s".formatted(job.id(), reference.output(),
                                    DeclaredOutput.helpFor(reference.output(), job.outputs())))));
            if (reference.name().isPresent() && job.isSplit(reference.output())) {
                throw refusal("`%s` may be several files, so it takes no `name`".formatted(reference.output()));
            }
            for (StoredOutput output : outputs) {
                add(new Part(part, reference.name().orElse(UserPaths.fileName(output.file().path())), output.bytes(),
                        output.sha256(), new Part.InResults(job.id(), job.resultsFolder(), output.stored())));
            }
            // Its rows may have gone with it, and that must not pass for an output of no files.
            if (outputs.isEmpty()) {
                succeeded(reference);
            }
        }

        private Job succeeded(Reference.ToJob reference) {
            Job job = jobs.find(reference.id())
                    .filter(found -> found.owner().equals(owner))
                    .orElseThrow(() -> refusal("you have no job `%s`; it may have been deleted or have expired"
                            .formatted(reference.id())));
            if (job.status() != JobStatus.SUCCEEDED) {
                throw refusal("job `%s` is `%s`, and only one that has succeeded has outputs"
                        .formatted(job.id(), job.status().id()));
            }
            if (job.result().records().rejected() > 0 && !reference.allowsRejects()) {
                throw refusal("job `%s` rejected records; add `rejects: allow` to take the rest".formatted(job.id()));
            }
            return job;
        }

        private void addObject(String part, Reference.ToObject reference) throws IOException {
            Store.Entry entry = stores.readable(owner, reference.store()).find(reference.key()).orElseThrow(
                    () -> refusal("the store `%s` has no object `%s`".formatted(reference.store(), reference.key())));
            add(partOf(part, reference.name().orElse(UserPaths.fileName(entry.key())), reference.store(), entry));
        }

        private void addObjects(String part, Reference.ToPrefix reference) throws IOException {
            String store = reference.store();
            int first = parts.size();
            try {
                stores.readable(owner, store).list(reference.prefix(),
                        entry -> add(partOf(part, UserPaths.fileName(entry.key()), store, entry)));
            } catch (Store.LinkLeadsOut link) {
                throw refusal("`%s` is a link that leads out of the store `%s`".formatted(link.getFile(), store));
            }
            if (parts.size() == first) {
                throw refusal("the store `%s` has no object under `%s`".formatted(store, reference.prefix()));
            }
            parts.subList(first, parts.size())
                    .sort(Comparator.comparing(found -> ((Part.InStore) found.location()).key(), UserPaths.ORDER));
        }

        private static Part partOf(String part, String name, String store, Store.Entry entry) {
            return new Part(part, name, entry.size(), null, new Part.InStore(store, entry.key(), entry.pin()));
        }

        private void add(Part part) {
            if (++files > limits.files()) {
                String what = "with those of `inputs`, there are more than %d files".formatted(limits.files());
                throw Problem.overLimit(HttpStatus.CONTENT_TOO_LARGE, what, "files");
            }
            checkedName(part.fileName());
            submission.countReference();
            parts.add(part);
        }

        private static String checkedName(String name) {
            if (name.isEmpty() || name.chars().anyMatch(Character::isISOControl)) {
                throw refusal("a name in `inputs` is empty or holds a control character");
            }
            NameLimits.check("name", name).ifPresent(fault -> {
                throw refusal(fault);
            });
            return name;
        }
    }
}
