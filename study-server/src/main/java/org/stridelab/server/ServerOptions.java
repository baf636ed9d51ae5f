package org.stridelab.server;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.server.accounts.AdminAccess;
import org.stridelab.server.backup.PluginBuilds;
import org.stridelab.server.browser.BrowserProgram;
import org.stridelab.server.https.Https;
import org.stridelab.server.https.LabCertificate;
import org.stridelab.server.ingest.Replayer;
import org.stridelab.server.storage.Storage;

/** How to start a server. Options that are not given have safe defaults: loopback, no token, a generated password. */
public final class ServerOptions {
    public enum Scheme {
        /** HTTPS, unless the host is loopback and there is no certificate of the lab's. */
        BY_HOST,
        HTTPS,
        /** For a proxy in front, whose word on the caller's address and scheme is then believed. */
        PLAIN_HTTP
    }

    private final Storage storage;
    private String host = "127.0.0.1";
    private int port = 8080;
    private Scheme scheme = Scheme.BY_HOST;
    private Optional<LabCertificate> certificate = Optional.empty();
    private boolean resetCertificate;
    private String adminPassword = "";
    private boolean resetAdminPassword;
    private String token = "";
    private Catalogue catalogue = Catalogue.builtIn();
    private Consumer<String> onGeneratedPassword = password -> {};
    private Optional<Path> plugins = Optional.empty();
    private BrowserProgram browserStation = BrowserProgram.NONE;
    private Replayer replayer = Replayer.NONE;

    /** For the H2 file in this folder. */
    public ServerOptions(Path data) {
        this(new Storage(data, Map.of()));
    }

    public ServerOptions(Storage storage) {
        this.storage = storage;
    }

    /** A port of 0 takes any that is free. */
    public ServerOptions listenOn(String host, int port) {
        this.host = host;
        this.port = port;
        return this;
    }

    public ServerOptions scheme(Scheme chosen) {
        scheme = chosen;
        return this;
    }

    /** The lab's certificate; empty for the one that the server makes, which {@code reset} gives a new key. */
    public ServerOptions certificate(Optional<LabCertificate> lab, boolean reset) {
        certificate = lab;
        resetCertificate = reset;
        return this;
    }

    /** The password of {@code admin} at the first start, or with {@code reset} at this one; empty generates one. */
    public ServerOptions adminPassword(String password, boolean reset) {
        adminPassword = password;
        resetAdminPassword = reset;
        return this;
    }

    /** An administrator's API token for as long as this server runs; empty for none. */
    public ServerOptions token(String token) {
        this.token = token;
        return this;
    }

    /** Hears a generated password, which is not stored and cannot be shown again. */
    public ServerOptions onGeneratedPassword(Consumer<String> listener) {
        onGeneratedPassword = listener;
        return this;
    }

    /** What new studies and versions are read with, and the folder that holds its plug-ins. */
    public ServerOptions plugins(Catalogue known, Path folder) {
        catalogue = known;
        plugins = Optional.of(folder);
        return this;
    }

    /** The compiled station that browsers load. */
    public ServerOptions browserStation(BrowserProgram program) {
        browserStation = program;
        return this;
    }

    /** What checks the attempts that visitors send. Without one, they wait for {@code verify}. */
    public ServerOptions replayer(Replayer engine) {
        replayer = engine;
        return this;
    }

    Replayer replayer() {
        return replayer;
    }

    BrowserProgram browserStation() {
        return browserStation;
    }

    Catalogue catalogue() {
        return catalogue;
    }

    PluginBuilds pluginBuilds() {
        return new PluginBuilds(storage, plugins);
    }

    Storage storage() {
        return storage;
    }

    String host() {
        return host;
    }

    int port() {
        return port;
    }

    boolean isBehindProxy() {
        return scheme == Scheme.PLAIN_HTTP;
    }

    Optional<Https> https() throws UnknownHostException {
        boolean wanted = scheme == Scheme.HTTPS
                || certificate.isPresent()
                || !InetAddress.getByName(host).isLoopbackAddress();
        return wanted && !isBehindProxy()
                ? Optional.of(new Https(host, certificate, resetCertificate, storage.folder()))
                : Optional.empty();
    }

    AdminAccess adminAccess() {
        return new AdminAccess(adminPassword, resetAdminPassword, token, onGeneratedPassword);
    }
}
