package org.stridelab.protocols.session;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Hex;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;

/**
 * The one binary form of journals, uploads and recordings: {@link #header}, then for each record the length of its
 * body, the body (a type byte and the payload) and the body's CRC-32C.
 */
public final class RecordStream {
    public static final String MEDIA_TYPE = "application/vnd.stridelab.records";
    public static final int MAX_UPLOAD_BYTES = 4 << 20;
    public static final int MAX_UPLOAD_RECORDS = 1000;

    private static final byte[] HEADER = {'S', 'T', 'R', 'L', 1};
    private static final int MAX_RECORD_BYTES = 8 << 20;
    private static final int UUID_BYTES = 16;
    private static final int CHUNK_HEADER_BYTES = UUID_BYTES + Integer.BYTES;

    /** In a browser, a UUID has only its text. */
    private static final Pattern UUID_GROUPS = Pattern.compile("(.{8})(.{4})(.{4})(.{4})");

    /** A record's type byte is its index here, or for a chunk {@link #FIRST_CHUNK_TYPE} plus its kind's index. */
    private static final List<Class<? extends SessionRecord>> JSON_TYPES = List.of(
            SessionPlan.class,
            StepEvent.class,
            TrialOpening.class,
            TrialClosing.class,
            Response.class,
            SicknessRating.class);

    private static final List<ChunkRecord.Kind> CHUNK_KINDS =
            List.of(ChunkRecord.Kind.SEALED, ChunkRecord.Kind.FRAGMENT, ChunkRecord.Kind.SALVAGED);
    private static final int FIRST_CHUNK_TYPE = 64;

    private final InputStream in;
    private long position;

    /** Reads records from a stream that stands at the start of one, {@code position} bytes into its file. */
    public RecordStream(InputStream in, long position) {
        this.in = in;
        this.position = position;
    }

    /** Reads records from a stream that starts with the header. */
    public static RecordStream open(InputStream in) throws IOException {
        if (!Arrays.equals(in.readNBytes(HEADER.length), HEADER)) {
            throw new MalformedMessageException("these are not Stridelab records of format 1");
        }
        return new RecordStream(in, HEADER.length);
    }

    public static List<SessionRecord> readAll(byte[] bytes) {
        return readFrom(bytes, 0);
    }

    /** From the header, or from where a record begins. */
    static List<SessionRecord> readFrom(byte[] bytes, int position) {
        try {
            InputStream rest = new ByteArrayInputStream(bytes, position, bytes.length - position);
            RecordStream stream = position == 0 ? open(rest) : new RecordStream(rest, position);
            List<SessionRecord> records = new ArrayList<>();
            for (SessionRecord record = stream.next(); record != null; record = stream.next()) {
                records.add(record);
            }
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] header() {
        return HEADER.clone();
    }

    /** The header and the records. */
    public static byte[] encodeAll(List<? extends SessionRecord> records) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(HEADER);
        records.forEach(record -> out.writeBytes(encode(record)));
        return out.toByteArray();
    }

    public static byte[] encode(SessionRecord record) {
        byte[] payload = record instanceof ChunkRecord chunk ? payloadOf(chunk) : Messages.toBytes(record);
        int type = record instanceof ChunkRecord chunk
                ? FIRST_CHUNK_TYPE + CHUNK_KINDS.indexOf(chunk.kind())
                : JSON_TYPES.indexOf(record.getClass());
        ByteBuffer out = ByteBuffer.allocate(payload.length + 9)
                .putInt(payload.length + 1)
                .put((byte) type)
                .put(payload);
        return out.putInt(crc(out.array(), Integer.BYTES, payload.length + 1)).array();
    }

    /** Where the last whole record ended. */
    public long position() {
        return position;
    }

    /** The next record, or null at the end; a torn or damaged one gives a {@link MalformedMessageException}. */
    public @Nullable SessionRecord next() throws IOException {
        byte[] prefix = in.readNBytes(Integer.BYTES);
        if (prefix.length == 0) {
            return null;
        }
        int length = prefix.length < Integer.BYTES ? 1 : ByteBuffer.wrap(prefix).getInt();
        if (length < 1 || length > MAX_RECORD_BYTES) {
            throw malformed("declares an impossible length");
        }
        byte[] body = in.readNBytes(length + Integer.BYTES);
        if (body.length < length + Integer.BYTES) {
            throw malformed("is cut short");
        }
        if (ByteBuffer.wrap(body).getInt(length) != crc(body, 0, length)) {
            throw malformed("fails its checksum");
        }
        SessionRecord record = decode(body[0], Arrays.copyOfRange(body, 1, length));
        position += prefix.length + body.length;
        return record;
    }

    private SessionRecord decode(int type, byte[] payload) {
        if (type >= 0 && type < JSON_TYPES.size()) {
            return Messages.read(payload, JSON_TYPES.get(type));
        }
        int kind = type - FIRST_CHUNK_TYPE;
        if (kind < 0 || kind >= CHUNK_KINDS.size() || payload.length < CHUNK_HEADER_BYTES) {
            throw malformed("is of an unknown type");
        }

        return new ChunkRecord(
                CHUNK_KINDS.get(kind),
                UUID.fromString(UUID_GROUPS
                        .matcher(Hex.of(Arrays.copyOf(payload, UUID_BYTES)))
                        .replaceFirst("$1-$2-$3-$4-")),
                ByteBuffer.wrap(payload).getInt(UUID_BYTES),
                Arrays.copyOfRange(payload, CHUNK_HEADER_BYTES, payload.length));
    }

    private static byte[] payloadOf(ChunkRecord chunk) {
        byte[] content = chunk.content();
        ByteBuffer payload = ByteBuffer.allocate(CHUNK_HEADER_BYTES + content.length);
        String digits = chunk.attempt().toString().replace("-", "");
        for (int at = 0; at < digits.length(); at += 2) {
            payload.put((byte) Integer.parseInt(digits.substring(at, at + 2), 16));
        }
        return payload.putInt(chunk.number()).put(content).array();
    }

    private MalformedMessageException malformed(String what) {
        return new MalformedMessageException("the record at byte " + position + " " + what);
    }

    private static int crc(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }
}
