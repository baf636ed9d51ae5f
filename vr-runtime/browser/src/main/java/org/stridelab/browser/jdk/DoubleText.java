package org.stridelab.browser.jdk;

import org.teavm.jso.JSBody;

/** Doubles to and from text, with the browser's digits in Java's layout. */
final class DoubleText {

    private DoubleText() {}

    static double parse(String text) {
        double number = parseInBrowser(text);
        if (Double.isNaN(number) && !text.trim().equals("NaN")) {
            throw new NumberFormatException("For input string: \"" + text + "\"");
        }
        return number;
    }

    static String of(double number) {
        if (number == 0) {
            return 1 / number < 0 ? "-0.0" : "0.0";
        }
        double size = Math.abs(number);
        String text = size >= 1e-3 && size < 1e7 ? plain(number) : scientific(number);
        int exponent = text.indexOf('e');
        String digits = exponent < 0 ? text : text.substring(0, exponent);
        return digits
                + (digits.contains(".") || !Double.isFinite(number) ? "" : ".0")
                + (exponent < 0 ? "" : "E" + text.substring(exponent + 1).replace("+", ""));
    }

    @JSBody(
            params = "text",
            script =
                    "return /^\\s*[+-]?(Infinity|(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?[dDfF]?)\\s*$/.test(text) ? parseFloat(text) : NaN;")
    private static native double parseInBrowser(String text);

    @JSBody(params = "number", script = "return number.toString();")
    private static native String plain(double number);

    @JSBody(params = "number", script = "return number.toExponential();")
    private static native String scientific(double number);
}
