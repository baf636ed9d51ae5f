package org.stridelab.runtime.legs;

/** What feet stand on. */
interface Ground {
    /** NaN where there is nothing to stand on. */
    double heightAt(double x, double z);
}
