package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/**
 * Least squares on one kind of difference: those within participants, or those between their means. Terms enter from the main
 * effects up, each only if all of it can be told from those before it. The equations do not grow with the participants.
 */
final class Stratum {
    /** What is left of a column that the earlier ones explain is rounding error of less than this. */
    private static final double DEPENDENT = 1e-8;

    /** Sums of products, of the cells' indicators and of the values. */
    private static final class Products {
        final RealMatrix cells;
        final RealVector withValues;
        double values;

        Products(int size) {
            cells = new Array2DRowRealMatrix(size, size);
            withValues = new ArrayRealVector(size);
        }
    }

    private final FactorCells cells;
    private final boolean within;
    private final Products products;

    /** The model's columns, each with a weight for every cell. */
    private final List<RealVector> columns = new ArrayList<>();

    /** The columns in terms that are at right angles to each other, by which a dependent one shows. */
    private final List<RealVector> basis = new ArrayList<>();

    private final Map<Integer, int[]> columnsOfTerms = new LinkedHashMap<>();
    private RealMatrix inverse = new Array2DRowRealMatrix();
    private RealVector estimates = new ArrayRealVector();
    private double ssError;
    private int errorDf;
    private boolean hasError;

    /** How many values each of a participant's means stands for; within participants, 1. */
    private double weight = 1;

    private Stratum(FactorCells cells, boolean within) {
        this.cells = cells;
        this.within = within;
        products = new Products(cells.cells());
    }

    /** Each block holds one participant's values by cell. */
    static Stratum withinParticipants(FactorCells cells, Collection<Map<Integer, Double>> blocks, List<Integer> terms) {
        Stratum stratum = new Stratum(cells, true);
        for (Map<Integer, Double> block : blocks) {
            double mean = meanOf(block);
            block.forEach((cell, value) -> {
                stratum.products.cells.addToEntry(cell, cell, 1);
                block.keySet().forEach(other -> stratum.products.cells.addToEntry(cell, other, -1.0 / block.size()));
                stratum.products.withValues.addToEntry(cell, value - mean);
                stratum.products.values += (value - mean) * (value - mean);
            });
        }
        terms.forEach(stratum::enter);
        stratum.solve(blocks.stream().mapToInt(block -> block.size() - 1).sum(), blocks);
        return stratum;
    }

    /** The terms that are {@code known} from within participants are allowed for, and not tested again. */
    static Stratum betweenParticipants(
            FactorCells cells, Collection<Map<Integer, Double>> blocks, List<Integer> terms, Set<Integer> known) {
        Stratum stratum = new Stratum(cells, false);
        Products products = stratum.products;
        double grand = blocks.stream().mapToDouble(Stratum::meanOf).average().orElseThrow();
        RealVector shares = new ArrayRealVector(cells.cells());
        for (Map<Integer, Double> block : blocks) {
            double off = meanOf(block) - grand;
            double share = 1.0 / block.size();
            for (int cell : block.keySet()) {
                block.keySet().forEach(other -> products.cells.addToEntry(cell, other, share * share));
                products.withValues.addToEntry(cell, share * off);
                shares.addToEntry(cell, share);
            }
            products.values += off * off;
        }
        RealMatrix ofTheMean = shares.outerProduct(shares).scalarMultiply(1.0 / blocks.size());
        products.cells.setSubMatrix(products.cells.subtract(ofTheMean).getData(), 0, 0);
        stratum.weight = blocks.stream().mapToInt(Map::size).average().orElseThrow();
        known.forEach(term -> stratum.columnsOf(term).forEach(stratum::add));
        terms.stream().filter(term -> !known.contains(term)).forEach(stratum::enter);
        stratum.solve(blocks.size() - 1, blocks);
        return stratum;
    }

    /** Those that it can estimate. */
    Set<Integer> terms() {
        return columnsOfTerms.keySet();
    }

    boolean isWithin() {
        return within;
    }

    boolean hasError() {
        return hasError;
    }

    double ssError() {
        return weight * ssError;
    }

    /** What a term adds to all the others, which is type III. */
    Effect effect(int term, double allErrors) {
        int[] own = Objects.requireNonNull(columnsOfTerms.get(term));
        RealVector sizes = estimates.getSubVector(own[0], own.length);
        double ss = weight
                * sizes.dotProduct(inverted(inverse.getSubMatrix(own, own)).operate(sizes));
        double f = ss / own.length / (ssError() / errorDf);
        List<String> factors = cells.factors(term);
        return new Effect(
                String.join(":", factors),
                factors,
                ss,
                ssError(),
                own.length,
                errorDf,
                f,
                Samples.upperF(f, own.length, errorDf),
                ss / (ss + ssError()),
                ss / (ss + allErrors),
                Optional.empty());
    }

    /** The test of a weighted sum of the cells' means, which must lie in the term. */
    TTest contrast(int term, double[] weights) {
        int[] own = Objects.requireNonNull(columnsOfTerms.get(term));
        RealVector along = new ArrayRealVector(cells.contrasts(term).preMultiply(weights));
        double variance = ssError / errorDf;
        return TTests.ofModel(
                within,
                along.dotProduct(estimates.getSubVector(own[0], own.length)),
                Math.sqrt(variance
                        * along.dotProduct(inverse.getSubMatrix(own, own).operate(along))),
                errorDf,
                Math.sqrt(variance));
    }

    private void enter(int term) {
        int before = columns.size();
        if (columnsOf(term).stream().allMatch(this::add)) {
            columnsOfTerms.put(term, IntStream.range(before, columns.size()).toArray());
        } else {
            columns.subList(before, columns.size()).clear();
            basis.subList(before, basis.size()).clear();
        }
    }

    /** False, and nothing is added, if the columns so far explain it. */
    private boolean add(RealVector column) {
        RealVector rest = column;
        RealVector product = products.cells.operate(column);
        for (RealVector earlier : basis) {
            rest = rest.combine(1, -earlier.dotProduct(product), earlier);
        }
        double square = rest.dotProduct(products.cells.operate(rest));
        if (square <= DEPENDENT) {
            return false;
        }
        columns.add(column);
        basis.add(rest.mapDivide(Math.sqrt(square)));
        return true;
    }

    private List<RealVector> columnsOf(int term) {
        RealMatrix contrasts = cells.contrasts(term);
        return IntStream.range(0, contrasts.getColumnDimension())
                .mapToObj(contrasts::getColumnVector)
                .toList();
    }

    private void solve(int df, Collection<Map<Integer, Double>> blocks) {
        errorDf = df - columns.size();
        ssError = products.values;
        if (!columns.isEmpty()) {
            RealMatrix model = new Array2DRowRealMatrix(
                    columns.stream().map(RealVector::toArray).toArray(double[][]::new));
            inverse = inverted(model.multiply(products.cells).multiplyTransposed(model));
            RealVector totals = model.operate(products.withValues);
            estimates = inverse.operate(totals);
            ssError = Math.max(0, ssError - estimates.dotProduct(totals));
        }
        double noise = Samples.noise(blocks.stream()
                .flatMap(block -> block.values().stream())
                .mapToDouble(Double::doubleValue)
                .toArray());
        hasError = errorDf > 0 && ssError > Math.max(1e-11 * products.values, noise * noise * errorDf);
    }

    private static RealMatrix inverted(RealMatrix symmetric) {
        RealMatrix exact = symmetric.add(symmetric.transpose()).scalarMultiply(0.5);
        return new CholeskyDecomposition(exact, 1, 0).getSolver().getInverse();
    }

    private static double meanOf(Map<Integer, Double> block) {
        return block.values().stream()
                .mapToDouble(Double::doubleValue)
                .average()
                .orElseThrow();
    }
}
