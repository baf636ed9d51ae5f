package org.stridelab.server.https;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The names and addresses by which this computer is reached. */
public final class Network {
    private Network() {}

    /** Those that a tablet can use. IPv6 addresses are left out, since they are long and many change each day. */
    public static List<String> addresses() throws IOException {
        List<String> found = new ArrayList<>();
        for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            // These lead only to this computer's own containers and virtual machines.
            if (card.isUp() && !card.getName().matches("(docker|br-|veth|virbr|vboxnet|vmnet|podman|lx[cd]br).*")) {
                card.inetAddresses()
                        .filter(one -> one instanceof Inet4Address && !one.isLoopbackAddress())
                        .map(InetAddress::getHostAddress)
                        .forEach(found::add);
            }
        }
        return found;
    }

    /** What a certificate must name for a server that listens on this host. */
    static List<String> namesFor(String host) throws IOException {
        List<String> names = new ArrayList<>(List.of("localhost", "127.0.0.1", "::1"));
        if (InetAddress.getByName(host).isAnyLocalAddress()) {
            names.addAll(addresses());
        } else {
            names.add(host.replaceAll("[\\[\\]]|%.*", ""));
        }
        names.addAll(computerNames());
        return names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> name.matches("[a-z0-9.:-]{1,253}"))
                .distinct()
                .toList();
    }

    private static List<String> computerNames() {
        try {
            String name = InetAddress.getLocalHost().getHostName();
            return List.of(name, name.replaceFirst("\\..*", "") + ".local");
        } catch (UnknownHostException e) {
            return List.of();
        }
    }
}
