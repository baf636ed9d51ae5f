package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.RealMatrix;

/** Numbers the cells of crossed factors, the last factor varying fastest. A set of factors is a mask of bits. */
record FactorCells(List<String> factors, List<List<String>> levels) {
    FactorCells(List<String> factors, Layout layout) {
        this(factors, factors.stream().map(layout::levelsOf).toList());
    }

    List<String> factors(int mask) {
        return IntStream.range(0, factors.size())
                .filter(factor -> has(mask, factor))
                .mapToObj(factors::get)
                .toList();
    }

    List<String> levels(int factor) {
        return levels.get(factor);
    }

    int cells() {
        return levels.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
    }

    /** The cell with these levels, or -1 if one is unknown. */
    int cell(Map<String, String> named) {
        int cell = 0;
        for (int factor = 0; factor < factors.size(); factor++) {
            String name = named.get(factors.get(factor));
            int level = name == null ? -1 : levels(factor).indexOf(name);
            if (level < 0) {
                return -1;
            }
            cell = cell * levels(factor).size() + level;
        }
        return cell;
    }

    int level(int cell, int factor) {
        int rest = cell;
        for (int later = factors.size() - 1; later > factor; later--) {
            rest /= levels(later).size();
        }
        return rest % levels(factor).size();
    }

    Map<String, String> named(int cell) {
        Map<String, String> named = new LinkedHashMap<>();
        for (int factor = 0; factor < factors.size(); factor++) {
            named.put(factors.get(factor), levels(factor).get(level(cell, factor)));
        }
        return Collections.unmodifiableMap(named);
    }

    String describe(int cell) {
        return named(cell).entrySet().stream()
                .map(level -> level.getKey() + " = " + level.getValue())
                .collect(Collectors.joining(", "));
    }

    /** A number below {@link #cells} that is the same for all cells with the same levels of these factors. */
    int margin(int cell, int mask) {
        int margin = 0;
        for (int factor = 0; factor < factors.size(); factor++) {
            if (has(mask, factor)) {
                margin = margin * levels(factor).size() + level(cell, factor);
            }
        }
        return margin;
    }

    /** The empty set, main effects, then interactions by their order. A factor with one level is in none. */
    List<Integer> terms() {
        List<Integer> terms = new ArrayList<>(List.of(0));
        for (int factor = 0; factor < factors.size(); factor++) {
            int bit = 1 << factor;
            if (levels(factor).size() > 1) {
                terms.addAll(terms.stream().map(term -> term | bit).toList());
            }
        }
        terms.sort(Comparator.comparingInt(Integer::bitCount));
        return terms;
    }

    /** A row for each cell, and an orthonormal column for each degree of freedom of the term. */
    RealMatrix contrasts(int term) {
        Array2DRowRealMatrix product = new Array2DRowRealMatrix(new double[][] {{1}});
        for (int factor = 0; factor < factors.size(); factor++) {
            int size = levels(factor).size();
            product = new Array2DRowRealMatrix(
                    product.kroneckerProduct(has(term, factor) ? helmert(size) : average(size))
                            .getData(),
                    false);
        }
        return product;
    }

    private static RealMatrix helmert(int size) {
        RealMatrix contrasts = new Array2DRowRealMatrix(size, size - 1);
        for (int column = 1; column < size; column++) {
            double length = Math.sqrt(column * (column + 1.0));
            for (int row = 0; row <= column; row++) {
                contrasts.setEntry(row, column - 1, (row < column ? 1 : -column) / length);
            }
        }
        return contrasts;
    }

    private static RealMatrix average(int size) {
        return new Array2DRowRealMatrix(size, 1).scalarAdd(1 / Math.sqrt(size));
    }

    private static boolean has(int mask, int factor) {
        return (mask >> factor & 1) == 1;
    }
}
