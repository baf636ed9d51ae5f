package org.stridelab.analysis.statistics;

import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.RealMatrix;

/** How far the error matrix of a within term is from a multiple of the identity. */
record Mauchly(RealMatrix shape, int q, double v, int withinCells) {
    private static final double SINGULAR_PIVOT = 1e-11;
    private static final double NO_DENOMINATOR = 1e-9;

    Mauchly(RealMatrix error, int errorDf, int withinCells) {
        this(
                error.scalarMultiply(error.getRowDimension() / error.getTrace()),
                error.getRowDimension(),
                errorDf,
                withinCells);
    }

    Sphericity sphericity(double f, int df1, int df2) {
        double gg = q / Math.pow(shape.getFrobeniusNorm(), 2);
        OptionalDouble logW = logDeterminant();
        OptionalDouble w = logW.stream().map(Math::exp).findFirst();
        OptionalDouble p = logW.stream().map(this::mauchlyP).findFirst();
        double ggP = Samples.upperF(f, df1 * gg, df2 * gg);
        if (v - q * gg < NO_DENOMINATOR) {
            return new Sphericity(w, p, gg, ggP, OptionalDouble.empty(), OptionalDouble.empty());
        }
        // Lecoutre's (1991) form, which is also right for more than one group.
        double hf = ((v + 1) * q * gg - 2) / (q * (v - q * gg));
        double capped = Math.min(1, hf);
        return new Sphericity(
                w, p, gg, ggP, OptionalDouble.of(hf), OptionalDouble.of(Samples.upperF(f, df1 * capped, df2 * capped)));
    }

    private OptionalDouble logDeterminant() {
        if (v < q) {
            return OptionalDouble.empty();
        }
        try {
            RealMatrix root = new CholeskyDecomposition(shape, 1, SINGULAR_PIVOT).getLT();
            return OptionalDouble.of(Math.min(
                    0,
                    2
                            * IntStream.range(0, q)
                                    .mapToDouble(i -> Math.log(root.getEntry(i, i)))
                                    .sum()));
        } catch (MathIllegalArgumentException singular) {
            return OptionalDouble.empty();
        }
    }

    /** Box's series to its second term. That term has the count of within cells where Box has q, to agree with R. */
    private double mauchlyP(double logW) {
        double rho = 1 - (2.0 * q * q + q + 2) / (6 * q * v);
        double chiSq = -v * rho * logW;
        double df = q * (q + 1) / 2.0 - 1;
        double weight = (q + 2.0)
                * (q - 1)
                * (q - 2)
                * (2.0 * q * q * q + 6.0 * q * q + 3 * withinCells + 2)
                / (288 * Math.pow(v * q * rho, 2));
        double first = Samples.upperChiSq(chiSq, df);
        return Math.min(1, first + weight * (Samples.upperChiSq(chiSq, df + 4) - first));
    }
}
