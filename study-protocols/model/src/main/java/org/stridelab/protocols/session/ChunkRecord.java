package org.stridelab.protocols.session;

import java.util.UUID;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.ChunkCodec;

/** An attempt's chunk, numbered from 1, as the bytes by which it is compared and hashed. */
@SuppressWarnings("ArrayRecordComponent") // Chunks are compared by their hashes.
public record ChunkRecord(Kind kind, UUID attempt, int number, byte[] content) implements SessionRecord {
    public static final int MAX_PER_ATTEMPT = 100_000;

    public enum Kind {
        /** Final: its number never comes with other content. */
        SEALED,
        /** A part of a chunk that is still filling, which stays in the journal. */
        FRAGMENT,
        /** The fragments that a crash left, joined. It yields to a sealed chunk that the server already has. */
        SALVAGED
    }

    public ChunkRecord {
        if (number < 1 || number > MAX_PER_ATTEMPT) {
            throw new MalformedMessageException("chunks are numbered from 1 to " + MAX_PER_ATTEMPT + ", not " + number);
        }
        content = content.clone();
    }

    public static ChunkRecord of(Kind kind, UUID attempt, int number, Chunk chunk) {
        return new ChunkRecord(kind, attempt, number, ChunkCodec.encode(chunk));
    }

    @Override
    public byte[] content() {
        return content.clone();
    }

    public String sha256() {
        return Sha256.hex(content);
    }

    public Chunk decode() {
        return ChunkCodec.decode(content);
    }

    /** For the server's intake: see {@link ChunkCodec#decodeNew}. */
    public Chunk decodeNew() {
        return ChunkCodec.decodeNew(content);
    }
}
