package org.stridelab.runtime.upload;

import java.io.IOException;
import java.util.List;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.runtime.client.ServerRefusal;

/** One refused record must not hold back the others, so a refused batch is sent again in halves. */
final class BatchSplitter {
    interface Upload {
        void send(List<SessionRecord> records) throws InterruptedException;
    }

    interface Refusals {
        void note(String reason) throws IOException;
    }

    private BatchSplitter() {}

    /** {@code refusals} hears of each record that the server will not take. Any other refusal is thrown. */
    static void send(List<SessionRecord> records, Upload upload, Refusals refusals)
            throws IOException, InterruptedException {
        try {
            if (!records.isEmpty()) {
                upload.send(records);
            }
        } catch (ServerRefusal refusal) {
            if (records.size() > 1 && (refusal.concernsContent() || refusal.concernsSize())) {
                send(records.subList(0, records.size() / 2), upload, refusals);
                send(records.subList(records.size() / 2, records.size()), upload, refusals);
            } else if (refusal.concernsContent()) {
                refusals.note(String.valueOf(refusal.getMessage()));
            } else {
                throw refusal;
            }
        }
    }
}
