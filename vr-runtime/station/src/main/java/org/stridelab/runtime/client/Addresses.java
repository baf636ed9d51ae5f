package org.stridelab.runtime.client;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The addresses of one installation's servers, and which of them is in use. */
public final class Addresses {
    private final List<String> all;
    private String current;

    public Addresses(List<String> servers) {
        if (servers.isEmpty()) {
            throw new IllegalArgumentException("a server's address is needed");
        }
        all = servers.stream()
                .map(server -> server.replaceAll("/+$", ""))
                .distinct()
                .toList();
        current = all.get(0);
    }

    public List<String> all() {
        return all;
    }

    public synchronized String current() {
        return current;
    }

    /** All of them, the one in use first. */
    List<String> inTurn() {
        List<String> turned = new ArrayList<>(all);
        Collections.rotate(turned, -all.indexOf(current()));
        return turned;
    }

    /** False if that changes nothing, as when another call has moved on already. */
    synchronized boolean moveOn(String from, String to) {
        if (!current.equals(from) || from.equals(to)) {
            return false;
        }
        current = to;
        return true;
    }

    @Override
    public String toString() {
        return String.join(" or ", all);
    }
}
