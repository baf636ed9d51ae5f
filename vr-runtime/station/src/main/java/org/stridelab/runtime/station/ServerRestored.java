package org.stridelab.runtime.station;

/** The server took nothing, because it was restored and may lack what came before. */
final class ServerRestored extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String restore;

    ServerRestored(String restore) {
        super("the server was restored from a backup");
        this.restore = restore;
    }

    String restore() {
        return restore;
    }
}
