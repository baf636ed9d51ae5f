package org.stridelab.protocols.wire;

/**
 * A station asks whether it is paired, and for a code if it is not.
 *
 * @param secret made by the station, and its bearer token once the experimenter has typed the code
 */
public record PairingRequest(StationIdentity station, String secret) {
    public PairingRequest {
        if (!secret.matches("[A-Za-z0-9_-]{32,128}")) {
            throw new IllegalArgumentException("a station's secret has 32 to 128 letters, digits, - and _");
        }
    }

    @Override
    public String toString() {
        return "PairingRequest[station=" + station + "]";
    }
}
