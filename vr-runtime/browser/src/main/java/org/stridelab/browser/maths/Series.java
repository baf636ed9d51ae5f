package org.stridelab.browser.maths;

/** Polynomials, by Horner's rule. */
final class Series {

    private Series() {}

    /** The first coefficient is the constant. */
    static double at(double x, double[] coefficients) {
        double sum = coefficients[coefficients.length - 1];
        for (int i = coefficients.length - 2; i >= 0; i--) {
            sum = coefficients[i] + x * sum;
        }
        return sum;
    }
}
