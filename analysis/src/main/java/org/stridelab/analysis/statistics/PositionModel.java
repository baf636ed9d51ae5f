package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Least squares for value = participant + condition + position. Participants are taken out by centring on their means,
 * so the equations do not grow with their number.
 */
final class PositionModel {
    /** What is left of a column that the earlier ones explain is rounding error of about this share. */
    private static final double DEPENDENT = 1e-11;

    /** What position adds to the model without it. */
    record Fit(double ss, double ssError, int df1, int df2, double slope) {}

    private record Visit(int condition, int position) {}

    private final List<Map<Visit, Double>> participants = new ArrayList<>();
    private final Map<Map<String, String>, Integer> conditions = new HashMap<>();
    private final int[] positions;

    PositionModel(List<Observation> observations) {
        Map<String, Map<Visit, Double>> means = observations.stream()
                .filter(Observation::hasValue)
                .collect(Collectors.groupingBy(
                        Observation::participant,
                        LinkedHashMap::new,
                        Collectors.groupingBy(
                                this::visit, LinkedHashMap::new, Collectors.averagingDouble(Observation::value))));
        participants.addAll(means.values());
        participants.removeIf(visits ->
                visits.keySet().stream().map(Visit::position).distinct().count() < 2);
        positions = participants.stream()
                .flatMap(visits -> visits.keySet().stream())
                .mapToInt(Visit::position)
                .distinct()
                .sorted()
                .toArray();
    }

    private Visit visit(Observation row) {
        return new Visit(conditions.computeIfAbsent(row.levels(), levels -> conditions.size()), row.position());
    }

    int participants() {
        return participants.size();
    }

    int positions() {
        return positions.length;
    }

    int conditions() {
        return conditions.size();
    }

    Fit fit() {
        int value = conditions() + positions();
        double[][] products = centredProducts(value);
        double[] initial =
                IntStream.rangeClosed(0, value).mapToDouble(i -> products[i][i]).toArray();
        int conditionDf = eliminate(products, initial, 0, conditions());
        double without = products[value][value];
        double slope = slope(products, value);
        int df1 = eliminate(products, initial, conditions(), value);
        int df2 = participants.stream().mapToInt(visits -> visits.size() - 1).sum() - conditionDf - df1;
        double noise = Samples.noise(participants.stream()
                .flatMap(visits -> visits.values().stream())
                .mapToDouble(Double::doubleValue)
                .toArray());
        double error = products[value][value];
        boolean none = error <= Math.max(DEPENDENT * initial[value], noise * noise * df2);
        return new Fit(Math.max(0, without - error), none ? 0 : error, df1, df2, slope);
    }

    /** Cross-products of an indicator for each condition, one for each position, and last the value. */
    private double[][] centredProducts(int value) {
        double[][] products = new double[value + 1][value + 1];
        for (Map<Visit, Double> visits : participants) {
            double mean = Samples.mean(
                    visits.values().stream().mapToDouble(Double::doubleValue).toArray());
            Map<Integer, Integer> counts = new TreeMap<>();
            visits.forEach((visit, measured) -> {
                int[] columns = {visit.condition(), conditions() + Arrays.binarySearch(positions, visit.position())};
                for (int column : columns) {
                    counts.merge(column, 1, Integer::sum);
                    products[column][columns[0]]++;
                    products[column][columns[1]]++;
                    products[column][value] += measured - mean;
                    products[value][column] += measured - mean;
                }
                products[value][value] += (measured - mean) * (measured - mean);
            });
            counts.forEach((row, first) -> counts.forEach(
                    (column, second) -> products[row][column] -= (double) first * second / visits.size()));
        }
        return products;
    }

    /** Takes these columns out of all later ones, and returns how many were independent. */
    private static int eliminate(double[][] products, double[] initial, int from, int to) {
        int rank = 0;
        for (int pivot = from; pivot < to; pivot++) {
            if (products[pivot][pivot] <= 100 * DEPENDENT * Math.max(1, initial[pivot])) {
                continue;
            }
            rank++;
            for (int row = pivot + 1; row < products.length; row++) {
                double share = products[row][pivot] / products[pivot][pivot];
                for (int column = pivot + 1; column < products.length; column++) {
                    products[row][column] -= share * products[pivot][column];
                }
            }
        }
        return rank;
    }

    /** Position as a number is a weighted sum of its indicators. */
    private double slope(double[][] products, int value) {
        double covariance = 0;
        double variance = 0;
        for (int i = 0; i < positions(); i++) {
            double steps = (double) positions[i] - positions[0];
            covariance += steps * products[conditions() + i][value];
            for (int j = 0; j < positions(); j++) {
                variance +=
                        steps * ((double) positions[j] - positions[0]) * products[conditions() + i][conditions() + j];
            }
        }
        return variance > DEPENDENT ? covariance / variance : 0;
    }
}
