package org.stridelab.launcher;

import java.util.List;

/** What the campaign does to a session. Each is counted when it has struck, and not when it is planned. */
enum Fault {
    LOST_REQUEST,
    REPEATED_REQUEST,
    DELAYED_REQUEST,
    /** It reaches the server after later ones, when the station has given up on it. */
    REORDERED_REQUEST,
    LOST_REPLY,
    CUT_REPLY,
    DELAYED_REPLY,
    /** The reply to a later request reaches the station first. */
    REORDERED_REPLY,
    STATION_KILLED,
    /** The journal ends in the middle of a record. */
    TORN_JOURNAL,
    /** Counts failed writes. */
    STATION_DISK_FULL,
    /** In the middle of a transaction. */
    BROWSER_KILLED,
    /** Counts failed transactions. */
    BROWSER_STORE_FULL,
    /** Counts uploads that the server was working on as it died. */
    SERVER_KILLED,
    /** Counts uploads that the server turned away because it could not write. */
    SERVER_DISK_FULL,
    STATION_CLOCK_JUMP,
    /** Counts the jumps, which a wave shares. */
    SERVER_CLOCK_JUMP,
    /** Counts the stations that sent a restored server records which it lacked. */
    RESTORE;

    static final List<Fault> OF_NETWORK = List.of(values()).subList(0, STATION_KILLED.ordinal());
}
