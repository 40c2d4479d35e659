package dev.clinker.service.cluster;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.plan.PlanLimits;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.PiecesChannel;
import dev.clinker.service.storage.StorageAddress;
import dev.clinker.service.upload.Part;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/**
 * All that an executor needs to run a job's tasks. It may hold keys: never log it. The pipeline and its variables are
 * among the parts, which the executor reads from the file store.
 *
 * @param zips the indexes of those parts that stand for the files in them
 * @param pieces of each stored file among the parts, by its folder
 * @param partsFolder of the file store, for what the tasks send to the server
 */
public record RemoteJob(
        String id,
        Instant startedAt,
        PlanLimits planLimits,
        JobLimits limits,
        List<Part> parts,
        Set<Integer> zips,
        Map<String, List<PiecesChannel.Piece>> pieces,
        StorageAddress storage,
        String partsFolder) {

    private static final JsonMapper JSON = JsonMapper.builder().addMixIn(Part.Location.class, Named.class).build();

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    private interface Named {}

    static RemoteJob fromJson(byte[] json) {
        return JSON.readValue(json, RemoteJob.class);
    }

    byte[] toJson() {
        return JSON.writeValueAsBytes(this);
    }

    /** @param scratch a local directory in which a new part may wait */
    Cluster.PartStore partsIn(FileStore store, Path scratch) {
        return new Cluster.PartStore() {
            @Override
            public OutputStream create(String name) throws IOException {
                return store.create(partsFolder, name, scratch);
            }

            @Override
            public InputStream open(String name) throws IOException {
                // A name that is no UUID could lead anywhere.
                return Channels.newInputStream(store.open(partsFolder, UUID.fromString(name).toString()));
            }
        };
    }

    @Override
    public String toString() {
        return "the job " + id;
    }
}
