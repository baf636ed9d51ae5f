package org.stridelab.protocols.orders;

/** What counterbalancing gives a participant: a between-subject group and a row of the order table, both from 0. */
public record Assignment(int group, int row) {
    public Assignment {
        if (group < 0 || row < 0) {
            throw new IllegalArgumentException("Groups and rows are counted from 0");
        }
    }
}
