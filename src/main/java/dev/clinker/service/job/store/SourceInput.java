package dev.clinker.service.job.store;

import dev.clinker.format.Input;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of a job's files, as one source reads it.
 *
 * @param input the part's place among the job's, from 0
 * @param source null if none reads it, as with a module
 * @param records null unless the source has read the file to its end
 */
public record SourceInput(int input, Part part, @Nullable String source, @Nullable Long records) {

    /**
     * Each source's files in the order in which it reads them, and then the other files.
     *
     * @param records of the files that have been read, by source, in that order
     */
    public static List<SourceInput> of(BoundPlan plan, Parts parts, Map<String, List<Long>> records) {
        IdentityHashMap<Part, Integer> places = new IdentityHashMap<>();
        parts.all().forEach(part -> places.put(part, places.size()));
        List<SourceInput> readings = new ArrayList<>();
        Set<Integer> read = new HashSet<>();
        for (SourceNode source : plan.plan().sources()) {
            Iterator<Long> counts = records.getOrDefault(source.name(), List.of()).iterator();
            Map<Integer, SourceInput> ofSource = new LinkedHashMap<>();
            for (Input file : plan.files(source)) {
                Part part = Parts.partOf(file);
                int place = Objects.requireNonNull(places.get(part));
                Long count = counts.hasNext() ? counts.next() : null;
                ofSource.merge(place, new SourceInput(place, part, source.name(), count), SourceInput::plus);
            }
            readings.addAll(ofSource.values());
            read.addAll(ofSource.keySet());
        }
        for (Part part : parts.files()) {
            int place = Objects.requireNonNull(places.get(part));
            if (!read.contains(place)) {
                readings.add(new SourceInput(place, part, null, null));
            }
        }
        return readings;
    }

    /** For the files of one zip. */
    private SourceInput plus(SourceInput next) {
        Long sum = records == null || next.records == null ? null : records + next.records;
        return new SourceInput(input, part, source, sum);
    }
}
