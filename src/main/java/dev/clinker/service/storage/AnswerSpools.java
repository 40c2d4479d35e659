package dev.clinker.service.storage;

import dev.clinker.record.LimitExceeded;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.web.Problem;
import dev.clinker.spill.DiskBudget;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.ProxyOutputStream;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Puts an answer on disk before it is sent, so that its length is known and a slow client holds no memory. */
@Component
public class AnswerSpools {
    private final Workspace workspace;
    private final long minFreeDisk;

    AnswerSpools(Workspace workspace, Limits limits) {
        this.workspace = workspace;
        this.minFreeDisk = limits.minFreeDisk().toBytes();
    }

    public Spool open() throws IOException {
        return new Spool(workspace.borrow());
    }

    /** One answer, which is written, then sent. Closing it deletes it. */
    public final class Spool implements AutoCloseable {
        private final Workspace.Directory directory;
        private final Path file;

        private Spool(Workspace.Directory directory) {
            this.directory = directory;
            this.file = directory.path().resolve("answer");
        }

        /** The stream throws a {@link Problem} rather than fill the disk. */
        public OutputStream write() throws IOException {
            DiskBudget disk = new DiskBudget(Long.MAX_VALUE, directory.path(), minFreeDisk);
            return new BufferedOutputStream(new ProxyOutputStream(Files.newOutputStream(file)) {
                @Override
                protected void beforeWrite(int count) {
                    try {
                        disk.reserve(count);
                    } catch (LimitExceeded full) {
                        throw Problem.overLimit(HttpStatus.INSUFFICIENT_STORAGE,
                                "the server's disk has no room to prepare this answer", "min-free-disk");
                    }
                }
            });
        }

        public void sendTo(HttpServletResponse response) throws IOException {
            response.setContentLengthLong(Files.size(file));
            Files.copy(file, response.getOutputStream());
        }

        @Override
        public void close() {
            directory.close();
        }
    }
}
