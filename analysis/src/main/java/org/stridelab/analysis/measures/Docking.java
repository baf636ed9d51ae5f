package org.stridelab.analysis.measures;

/** One finished docking, numbered from 1 within its stage. Its time runs from Start to Done. */
public record Docking(
        int stage,
        int number,
        double startS,
        double doneS,
        double rotationDeg,
        double positionErrorM,
        double angleErrorDeg,
        double courseErrorM) {
    public double timeS() {
        return doneS - startS;
    }
}
