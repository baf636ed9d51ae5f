package org.stridelab.server.ingest;

import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.session.ChunkRecord;

/** What storing needs to know of a chunk. Finding that out is most of the work, so it is done before any lock is taken. */
record CheckedChunk(
        ChunkRecord record, String sha256, int firstTick, int frames, int channels, int eventCount, String events) {
    static CheckedChunk of(ChunkRecord record) {
        if (record.kind() == ChunkRecord.Kind.FRAGMENT) {
            throw new MalformedMessageException("fragments of chunks stay in the journal, and are not uploaded");
        }
        Chunk chunk = record.decodeNew();
        return new CheckedChunk(
                record,
                record.sha256(),
                chunk.firstTick(),
                chunk.frames().size(),
                chunk.frames().isEmpty() ? 0 : chunk.frames().get(0).channels(),
                chunk.events().size(),
                chunk.events().isEmpty() ? "" : Messages.toText(chunk.events()));
    }
}
