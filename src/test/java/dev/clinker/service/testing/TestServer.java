package dev.clinker.service.testing;

import dev.clinker.service.ClinkerApplication;
import dev.clinker.service.storage.FileStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The real service, with its embedded database, on a free loopback port. */
public final class TestServer implements AutoCloseable {
    private static volatile TestServer shared;

    private final Path dataDirectory;
    private final ConfigurableApplicationContext context;

    /** @param settings such as {@code clinker.limits.files=2} */
    public TestServer(Path dataDirectory, String... settings) {
        List<String> arguments = new ArrayList<>(List.of(
                "--clinker.data-dir=" + dataDirectory, "--logging.level.root=warn"));
        if (Stream.of(settings).noneMatch(setting -> setting.startsWith("server.port="))) {
            arguments.add("--server.port=0");
        }
        for (String setting : settings) {
            arguments.add("--" + setting);
        }
        this.dataDirectory = dataDirectory;
        this.context = new SpringApplicationBuilder(ClinkerApplication.class)
                .registerShutdownHook(false)
                .initializers(starting -> starting.getBeanFactory().addBeanPostProcessor(new StoreWrapper()))
                .run(arguments.toArray(String[]::new));
    }

    /** One with default settings for all tests, since a start takes seconds. Never close it. */
    public static synchronized TestServer shared() {
        if (shared == null) {
            Path directory = newDirectory();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stopShared(directory)));
            shared = new TestServer(directory);
        }
        return shared;
    }

    public Client client() {
        return new Client(context.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
    }

    public Path dataDirectory() {
        return dataDirectory;
    }

    /** The names in the data directory's {@code files}. */
    public List<String> folders() {
        return List.of(dataDirectory.resolve("files").toFile().list());
    }

    public GatedStore store() {
        return (GatedStore) bean(FileStore.class);
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }

    private static Path newDirectory() {
        try {
            return Files.createTempDirectory("clinker-server");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The directory goes even if the server never started, or fails to stop. */
    private static void stopShared(Path directory) {
        try {
            if (shared != null) {
                shared.close();
            }
        } finally {
            FileUtils.deleteQuietly(directory.toFile());
        }
    }

    private static final class StoreWrapper implements BeanPostProcessor {
        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            return bean instanceof FileStore store ? new GatedStore(store) : bean;
        }
    }
}
