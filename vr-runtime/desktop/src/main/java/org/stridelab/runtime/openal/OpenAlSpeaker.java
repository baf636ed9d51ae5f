package org.stridelab.runtime.openal;

import static org.lwjgl.openal.AL10.AL_BUFFER;
import static org.lwjgl.openal.AL10.AL_FORMAT_MONO16;
import static org.lwjgl.openal.AL10.AL_GAIN;
import static org.lwjgl.openal.AL10.alBufferData;
import static org.lwjgl.openal.AL10.alGenBuffers;
import static org.lwjgl.openal.AL10.alGenSources;
import static org.lwjgl.openal.AL10.alSourcePlay;
import static org.lwjgl.openal.AL10.alSourcef;
import static org.lwjgl.openal.AL10.alSourcei;
import static org.lwjgl.openal.ALC10.ALC_TRUE;
import static org.lwjgl.openal.ALC10.alcCloseDevice;
import static org.lwjgl.openal.ALC10.alcCreateContext;
import static org.lwjgl.openal.ALC10.alcDestroyContext;
import static org.lwjgl.openal.ALC10.alcGetInteger;
import static org.lwjgl.openal.ALC10.alcGetString;
import static org.lwjgl.openal.ALC10.alcMakeContextCurrent;
import static org.lwjgl.openal.ALC10.alcOpenDevice;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.lwjgl.openal.AL;
import org.lwjgl.openal.ALC;
import org.lwjgl.openal.ALC11;
import org.lwjgl.openal.ALCCapabilities;
import org.lwjgl.openal.EXTDisconnect;
import org.lwjgl.openal.SOFTReopenDevice;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.sound.Speaker;

/** The computer's default sound output, through OpenAL. Without one, it stays silent. */
public final class OpenAlSpeaker implements Speaker, AutoCloseable {
    private final Map<Cue, Integer> sources = new EnumMap<>(Cue.class);
    private volatile Optional<String> name = Optional.empty();
    private boolean canReopen;
    private long device;
    private long context;

    private OpenAlSpeaker() {}

    public static OpenAlSpeaker open() {
        OpenAlSpeaker speaker = new OpenAlSpeaker();
        try {
            speaker.connect();
            return speaker;
        } catch (LinkageError | IllegalStateException e) {
            return new OpenAlSpeaker();
        }
    }

    @Override
    public Optional<String> name() {
        return name;
    }

    @Override
    public void reconnect() {
        if (canReopen) {
            SOFTReopenDevice.nalcReopenDeviceSOFT(device, 0, 0);
        }
        boolean connected = context != 0 && alcGetInteger(device, EXTDisconnect.ALC_CONNECTED) == ALC_TRUE;
        name = connected
                ? Optional.ofNullable(alcGetString(device, ALC11.ALC_ALL_DEVICES_SPECIFIER))
                        .map(full -> full.replace("OpenAL Soft on ", ""))
                : Optional.empty();
    }

    @Override
    public void play(Cue cue, double volume) {
        Integer source = sources.get(cue);
        if (source != null && volume > 0) {
            alSourcef(source, AL_GAIN, (float) volume);
            alSourcePlay(source);
        }
    }

    @Override
    public void close() {
        sources.clear();
        if (context != 0) {
            alcMakeContextCurrent(0);
            alcDestroyContext(context);
        }
        if (device != 0) {
            alcCloseDevice(device);
        }
    }

    private void connect() {
        device = alcOpenDevice((ByteBuffer) null);
        context = device == 0 ? 0 : alcCreateContext(device, (IntBuffer) null);
        if (context == 0) {
            return;
        }
        alcMakeContextCurrent(context);
        ALCCapabilities abilities = ALC.createCapabilities(device);
        AL.createCapabilities(abilities);
        reconnect();
        canReopen = abilities.ALC_SOFT_reopen_device;
        for (Cue cue : Cue.values()) {
            int buffer = alGenBuffers();
            alBufferData(buffer, AL_FORMAT_MONO16, cue.samples(), Cue.SAMPLES_PER_SECOND);
            int source = alGenSources();
            alSourcei(source, AL_BUFFER, buffer);
            sources.put(cue, source);
        }
    }
}
