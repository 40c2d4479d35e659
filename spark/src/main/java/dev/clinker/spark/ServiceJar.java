package dev.clinker.spark;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;

/**
 * The service's jar in an executor, behind a class loader that sees nothing of Spark. On one class path, Spark's
 * versions of the libraries that both use would win, and a job's bytes would depend on the operator's Spark.
 */
final class ServiceJar {
    private static final String ENTRY = "dev.clinker.service.cluster.TaskHost";
    private static final String CLASSES = "BOOT-INF/classes/";
    private static final String LIBRARIES = "BOOT-INF/lib/";
    /** Left out, so that no library can log a record. */
    private static final Pattern LOGGERS = Pattern.compile(LIBRARIES + "(logback|log4j)-.*");
    private static final Map<String, ServiceJar> UNPACKED = new ConcurrentHashMap<>();

    private final Path directory;
    private final ClassLoader loader;
    private final Method entry;

    private ServiceJar(String name) {
        try {
            // The worker clears this place when the executor has ended, however it did.
            this.directory = Files.createTempDirectory(Path.of(Utils.getLocalDir(SparkEnv.get().conf())), "clinker");
            this.loader = new URLClassLoader(unpack(Path.of(SparkFiles.get(name)), directory),
                    ClassLoader.getPlatformClassLoader());
            this.entry = loader.loadClass(ENTRY).getMethod("run", byte[].class, byte[].class, byte[].class,
                    IntFunction.class, Path.class, int.class);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(name + " is not the service's jar of this version", failure);
        }
    }

    static ServiceJar of(String name) {
        return UNPACKED.computeIfAbsent(name, ServiceJar::new);
    }

    /** Runs a task, and gives its blocks. They can be read until Spark's task has ended. */
    @SuppressWarnings("unchecked") // As the entry declares.
    Iterator<byte[]> run(byte[] job, byte[] shared, byte[] work, IntFunction<Iterator<byte[]>> inputs,
            TaskContext context) {
        Thread thread = Thread.currentThread();
        ClassLoader sparks = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            int tasksAtOnce = Math.max(1, SparkEnv.get().conf().getInt("spark.executor.cores", 1) / context.cpus());
            IntFunction<Iterator<byte[]>> asSpark = input -> new WithLoader(inputs.apply(input), sparks);
            Object blocks = entry.invoke(null, job, shared, work, asSpark, directory, tasksAtOnce);
            context.addTaskCompletionListener((TaskCompletionListener) ended -> close((Closeable) blocks));
            return (Iterator<byte[]>) blocks;
        } catch (InvocationTargetException failure) {
            throw new IllegalStateException(String.valueOf(failure.getCause()));
        } catch (IllegalAccessException failure) {
            throw new IllegalStateException(failure);
        } finally {
            thread.setContextClassLoader(sparks);
        }
    }

    private static void close(Closeable blocks) {
        try {
            blocks.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Gives the class path. */
    private static URL[] unpack(Path jar, Path directory) throws IOException {
        List<URL> classPath = new ArrayList<>();
        classPath.add(Files.createDirectories(directory.resolve(CLASSES)).toUri().toURL());
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                Path file = directory.resolve(name).normalize();
                boolean isLibrary = name.startsWith(LIBRARIES) && !LOGGERS.matcher(name).matches();
                if (!entry.isDirectory() && file.startsWith(directory) && (isLibrary || name.startsWith(CLASSES))) {
                    Files.createDirectories(file.resolveSibling(""));
                    try (InputStream content = zip.getInputStream(entry)) {
                        Files.copy(content, file);
                    }
                    if (isLibrary) {
                        classPath.add(file.toUri().toURL());
                    }
                }
            }
        }
        return classPath.toArray(URL[]::new);
    }

    /** Spark reads its blocks with the thread's class loader, which must then be its own again. */
    private record WithLoader(Iterator<byte[]> blocks, ClassLoader sparks) implements Iterator<byte[]> {
        @Override
        public boolean hasNext() {
            Thread thread = Thread.currentThread();
            ClassLoader ours = thread.getContextClassLoader();
            thread.setContextClassLoader(sparks);
            try {
                return blocks.hasNext();
            } finally {
                thread.setContextClassLoader(ours);
            }
        }

        @Override
        public byte[] next() {
            return blocks.next();
        }
    }
}
