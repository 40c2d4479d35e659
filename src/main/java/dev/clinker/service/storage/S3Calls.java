package dev.clinker.service.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** Makes calls to the SDK, which retries them by itself, and gives its failures the types of a file system's. */
final class S3Calls {

    private S3Calls() {}

    static <T> T call(IOSupplier<T> call) throws IOException {
        try {
            return call.get();
        } catch (NoSuchKeyException absent) {
            throw new NoSuchFileException(absent.getMessage());
        } catch (SdkException | UncheckedIOException failure) {
            throw new IOException(failure);
        }
    }

    static void run(IORunnable call) throws IOException {
        call(() -> {
            call.run();
            return call;
        });
    }

    static <T> void forEach(List<T> items, IOConsumer<T> call) throws IOException {
        run(() -> Parallel.forEach(items, call));
    }
}
