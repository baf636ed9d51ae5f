package org.stridelab.browser.sound;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.sound.Speaker;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int16Array;

/** The browser's sound output. It stays silent until the page has had a click or a key. */
public final class WebAudioSpeaker implements Speaker {
    /** A map cannot hold the browser's objects themselves. */
    private static final class Sound {
        private final JSObject buffer;

        Sound(JSObject buffer) {
            this.buffer = buffer;
        }
    }

    private final @Nullable JSObject context = open();
    private final Map<Cue, Sound> sounds = new EnumMap<>(Cue.class);

    public WebAudioSpeaker() {
        if (context != null) {
            for (Cue cue : Cue.values()) {
                sounds.put(
                        cue,
                        new Sound(
                                buffer(context, Int16Array.copyFromJavaArray(cue.samples()), Cue.SAMPLES_PER_SECOND)));
            }
        }
    }

    @Override
    public Optional<String> name() {
        return context != null && isRunning(context) ? Optional.of("Web Audio") : Optional.empty();
    }

    @Override
    public void reconnect() {
        if (context != null) {
            resume(context);
        }
    }

    @Override
    public void play(Cue cue, double volume) {
        Sound sound = sounds.get(cue);
        // What is played while it is suspended would all come at once later.
        if (context != null && sound != null && volume > 0 && isRunning(context)) {
            start(context, sound.buffer, volume);
        }
    }

    @JSBody(script = """
            if (!window.AudioContext) return null;
            var context = new AudioContext({latencyHint: 'interactive'});
            ['click', 'keydown'].forEach(function(type) { addEventListener(type, function() { context.resume(); }, true); });
            return context;""")
    private static native @Nullable JSObject open();

    @JSBody(params = "context", script = "return context.state === 'running';")
    private static native boolean isRunning(JSObject context);

    @JSBody(params = "context", script = "context.resume();")
    private static native void resume(JSObject context);

    @JSBody(
            params = {"context", "samples", "rate"},
            script = """
            var buffer = context.createBuffer(1, samples.length, rate), levels = buffer.getChannelData(0);
            for (var at = 0; at < samples.length; at++) levels[at] = samples[at] / 32768;
            return buffer;""")
    private static native JSObject buffer(JSObject context, Int16Array samples, int rate);

    @JSBody(
            params = {"context", "buffer", "volume"},
            script = """
            var source = new AudioBufferSourceNode(context, {buffer: buffer});
            source.connect(new GainNode(context, {gain: volume})).connect(context.destination);
            source.start();""")
    private static native void start(JSObject context, JSObject buffer, double volume);
}
