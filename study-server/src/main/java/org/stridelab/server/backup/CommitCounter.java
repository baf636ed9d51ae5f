package org.stridelab.server.backup;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

/** Counts this server's commits. Heartbeats are no transactions, so an idle lab has none. */
@Component
class CommitCounter implements TransactionExecutionListener {
    private final AtomicLong count = new AtomicLong();

    @Override
    public void afterCommit(TransactionExecution transaction, @Nullable Throwable commitFailure) {
        if (!transaction.isReadOnly()) {
            count.incrementAndGet();
        }
    }

    long count() {
        return count.get();
    }

    /** For a backup. While stations upload, it rests for as long as it has worked, and so leaves them the processor. */
    OutputStream givingWay(OutputStream out) {
        return new FilterOutputStream(out) {
            private long seen = count();
            private long workingSinceNanos = System.nanoTime();

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                if (count() != seen) {
                    LockSupport.parkNanos(System.nanoTime() - workingSinceNanos);
                }
                seen = count();
                out.write(bytes, from, length);
                workingSinceNanos = System.nanoTime();
            }
        };
    }
}
