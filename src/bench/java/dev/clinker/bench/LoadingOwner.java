package dev.clinker.bench;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/** The second owner of {@link Load}. Until it is closed, it sends slow jobs, jobs of many files and abandoned calls. */
final class LoadingOwner implements AutoCloseable {
    private static final int SLOW_JOBS_AT_ONCE = 4;
    private static final int FILES = 10_000;
    private static final int CALLS_AT_ONCE = 400;
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Client client;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> loops = new ArrayList<>();
    private final AtomicInteger slowJobs = new AtomicInteger();
    private final AtomicInteger largeJobs = new AtomicInteger();
    private final AtomicInteger abandonedCalls = new AtomicInteger();
    private volatile boolean closed;

    LoadingOwner(Client client) {
        this.client = client;
        Form slow = Orders.form(
                Orders.PIPELINE.replace("quantity * 2", "'a'.repeat(quantity).split('').map(it => it.length()).sum()"),
                "item,quantity\n" + "bolt,100000\n".repeat(300));
        Form large = Form.of(Orders.SPLIT);
        IntStream.range(0, FILES).forEach(number -> large.file("orders", number + ".csv", "item,quantity\nbolt,1\n"));

        for (int i = 0; i < SLOW_JOBS_AT_ONCE; i++) {
            repeat(() -> run(slow, slowJobs));
        }
        repeat(() -> run(large, largeJobs));
        repeat(() -> abandonCalls(slow));
    }

    String summary() {
        return "%s slow jobs, %s jobs of %d files, %s abandoned calls"
                .formatted(slowJobs, largeJobs, FILES, abandonedCalls);
    }

    @Override
    public void close() throws ExecutionException {
        closed = true;
        threads.close();
        for (Future<?> loop : loops) {
            if (loop.state() == Future.State.FAILED) {
                throw new ExecutionException(loop.exceptionNow());
            }
        }
    }

    private void repeat(IORunnable step) {
        loops.add(threads.submit(() -> {
            while (!closed) {
                Uncheck.run(step);
            }
        }));
    }

    private void run(Form job, AtomicInteger count) {
        if (isLetIn(client.post("/jobs?wait=true", job), 200)) {
            count.incrementAndGet();
        }
    }

    private void abandonCalls(Form job) throws IOException {
        Reply accepted = client.post("/jobs", job);
        if (!isLetIn(accepted, 202)) {
            return;
        }
        List<Socket> calls = new ArrayList<>();
        try {
            while (calls.size() < CALLS_AT_ONCE) {
                calls.add(client.open("GET " + accepted.location() + "?wait=true HTTP/1.1"));
            }
            LockSupport.parkNanos(PATIENCE.toNanos());
        } finally {
            calls.forEach(IOUtils::closeQuietly);
        }
        abandonedCalls.addAndGet(calls.size());
        LockSupport.parkNanos(PATIENCE.toNanos());
        client.delete(accepted.location());
    }

    /** This owner may well be past their share of the connections. */
    private static boolean isLetIn(Reply reply, int status) {
        if (reply.status() == 429) {
            LockSupport.parkNanos(PATIENCE.toNanos());
            return false;
        }
        reply.expect(status);
        return true;
    }
}
