package org.stridelab.browser.gl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import org.teavm.jso.typedarrays.Float32Array;

/** Numbers that Java and the browser both see. One that WebAssembly hands over by itself becomes an object, and so garbage. */
public final class SharedFloats {
    private final FloatBuffer values;
    private Float32Array view;

    public SharedFloats(int count) {
        values = ByteBuffer.allocateDirect(count * Float.BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
        view = Float32Array.fromJavaBuffer(values);
    }

    public float get(int index) {
        return values.get(index);
    }

    int capacity() {
        return values.capacity();
    }

    /** The browser's side, with these at its start. */
    Float32Array holding(float[] source, int count) {
        for (int index = 0; index < count; index++) {
            values.put(index, source[index]);
        }
        return view();
    }

    /** The browser's side. It is not to be kept, since it goes empty when WebAssembly's memory grows. */
    public Float32Array view() {
        if (view.getLength() == 0) {
            view = Float32Array.fromJavaBuffer(values);
        }
        return view;
    }
}
