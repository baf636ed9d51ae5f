package org.stridelab.runtime.client;

/** The server took nothing, because it was restored and may lack what came before. */
public final class ServerRestored extends RuntimeException {
    private final String restore;

    ServerRestored(String restore) {
        super("the server was restored from a backup");
        this.restore = restore;
    }

    public String restore() {
        return restore;
    }
}
