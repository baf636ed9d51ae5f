package org.stridelab.browser.text;

import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.typedarrays.Int32Array;

/** The 2D context of a canvas that is not in the page. */
abstract class Pen implements JSObject {
    @JSProperty
    abstract void setFont(String font);

    @JSProperty
    abstract void setDirection(String direction);

    @JSProperty
    abstract void setFillStyle(String colour);

    @JSProperty
    abstract void setStrokeStyle(String colour);

    @JSProperty
    abstract void setLineWidth(double width);

    abstract void beginPath();

    abstract void roundRect(double x, double y, double width, double height, double radius);

    abstract void fill();

    abstract void stroke();

    abstract void fillText(String text, double left, double baseline);

    /** It neither kerns nor hints, as Java2D does not, so that lines break where they do on a desktop station. */
    @JSBody(
            params = {"width", "height"},
            script = """
            var pen = new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true});
            pen.fontKerning = 'none';
            pen.textRendering = 'geometricPrecision';
            pen.textAlign = 'left';
            return pen;""")
    static native Pen open(int width, int height);

    @JSBody(params = "text", script = "return this.measureText(text).width;")
    native double widthOf(String text);

    /** The same for all characters that no font has, since they are all drawn as one box. */
    @JSBody(params = "text", script = """
            var ink = this.measureText(text);
            return [ink.width, ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight, ink.actualBoundingBoxAscent,
                ink.actualBoundingBoxDescent].join();""")
    native String outlineOf(String text);

    /** As premultiplied ARGB. */
    @JSBody(script = """
            var bytes = this.getImageData(0, 0, this.canvas.width, this.canvas.height).data, pixels = new Int32Array(bytes.buffer);
            for (var index = 0, at = 0; index < pixels.length; index++, at += 4) {
                var alpha = bytes[at + 3], share = alpha / 255;
                pixels[index] = alpha << 24 | bytes[at] * share + 0.5 << 16 | bytes[at + 1] * share + 0.5 << 8 | bytes[at + 2] * share + 0.5;
            }
            return pixels;""")
    native Int32Array pixels();
}
