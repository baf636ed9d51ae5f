package org.stridelab.protocols.recording;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;

/**
 * A chunk as bytes: a version, the first tick, the counts of frames and channels, the controls and events as JSON,
 * and then the frames, channel by channel.
 */
public final class ChunkCodec {
    private record Happenings(List<Control> controls, List<TrialEvent> events) {}

    private static final byte VERSION = 1;
    private static final int HEADER_BYTES = 13;

    private ChunkCodec() {}

    public static byte[] encode(Chunk chunk) {
        List<Frame> frames = chunk.frames();
        int channels = frames.isEmpty() ? 0 : frames.get(0).channels();
        byte[] happenings = chunk.controls().isEmpty() && chunk.events().isEmpty()
                ? new byte[0]
                : Messages.toBytes(new Happenings(chunk.controls(), chunk.events()));
        BitWriter bits = new BitWriter(channels * (3 + frames.size() * 2 / 5));
        int[] series = new int[frames.size()];
        for (int channel = 0; channel < channels; channel++) {
            for (int i = 0; i < series.length; i++) {
                series[i] = frames.get(i).stored(channel);
            }
            SeriesCodec.write(series, bits);
        }
        ByteBuffer packed = bits.finish();
        return ByteBuffer.allocate(HEADER_BYTES + happenings.length + packed.remaining())
                .put(VERSION)
                .putInt(chunk.firstTick())
                .putShort((short) frames.size())
                .putShort((short) channels)
                .putInt(happenings.length)
                .put(happenings)
                .put(packed)
                .array();
    }

    /** The chunk in the bytes; anything else gives a {@link MalformedMessageException}. */
    public static Chunk decode(byte[] bytes) {
        return decode(bytes, false);
    }

    /** For a chunk that is not stored yet. Its last frame must lie within 24 hours too, which a stored one's need not. */
    public static Chunk decodeNew(byte[] bytes) {
        return decode(bytes, true);
    }

    private static Chunk decode(byte[] bytes, boolean isNew) {
        try {
            Chunk chunk = decode(ByteBuffer.wrap(bytes));
            if (isNew && !chunk.frames().isEmpty()) {
                Chunk.requireTick(chunk.firstTick() + chunk.frames().size() - 1);
            }
            return chunk;
        } catch (BufferUnderflowException e) {
            throw new MalformedMessageException("the chunk is cut short");
        } catch (IllegalArgumentException e) {
            throw new MalformedMessageException("the chunk is invalid: " + e.getMessage());
        }
    }

    private static Chunk decode(ByteBuffer in) {
        byte version = in.get();
        if (version != VERSION) {
            throw new MalformedMessageException(
                    "the chunk has format " + version + ", but this release reads " + VERSION);
        }
        int firstTick = in.getInt();
        int frameCount = Short.toUnsignedInt(in.getShort());
        int channels = Short.toUnsignedInt(in.getShort());
        // Before anything of that size is allocated.
        Chunk.requireFrames(frameCount);
        Chunk.requireChannels(channels);
        if ((frameCount == 0) != (channels == 0)) {
            throw new IllegalArgumentException("it declares " + frameCount + " frames of " + channels + " channels");
        }
        Happenings happenings = happenings(in);
        BitReader bits = new BitReader(in);
        int[][] series = new int[channels][];
        for (int channel = 0; channel < channels; channel++) {
            series[channel] = SeriesCodec.read(frameCount, bits);
        }
        if (in.hasRemaining()) {
            throw new IllegalArgumentException("bytes follow its last frame");
        }
        List<Frame> frames = new ArrayList<>(frameCount);
        int[] values = new int[channels];
        for (int i = 0; i < frameCount; i++) {
            for (int channel = 0; channel < channels; channel++) {
                values[channel] = series[channel][i];
            }
            frames.add(new Frame(values));
        }
        return new Chunk(firstTick, frames, happenings.controls(), happenings.events());
    }

    private static Happenings happenings(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] json = new byte[length];
        in.get(json);
        return length == 0 ? new Happenings(List.of(), List.of()) : Messages.read(json, Happenings.class);
    }
}
