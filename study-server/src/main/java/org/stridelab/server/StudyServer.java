package org.stridelab.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.accounts.AdminAccess;
import org.stridelab.server.backup.FolderLink;
import org.stridelab.server.backup.PluginBuilds;
import org.stridelab.server.browser.BrowserProgram;
import org.stridelab.server.https.Https;
import org.stridelab.server.https.LabCertificate;
import org.stridelab.server.https.Network;
import org.stridelab.server.https.ServedCertificate;
import org.stridelab.server.ingest.Replayer;
import org.stridelab.server.storage.Database;
import org.stridelab.server.storage.Storage;
import org.stridelab.server.studies.Studies;

/**
 * A running server.
 *
 * @param address where a browser on this computer finds the console
 * @param networkAddresses where other devices find it, if the server listens on all of this computer's addresses
 */
public record StudyServer(
        ConfigurableApplicationContext context, Database database, URI address, List<URI> networkAddresses)
        implements AutoCloseable {
    /** Returns when the server is ready; an {@link IOException} says in a sentence why it cannot start. */
    public static StudyServer start(ServerOptions options) throws IOException {
        requireFreePort(options);
        Optional<Https> https = options.https();
        https.flatMap(Https::lab).ifPresent(LabCertificate::check);
        Storage storage = options.storage();
        Database database = storage.open();
        SpringApplication application = new SpringApplication(ServerConfiguration.class);
        application.setRegisterShutdownHook(false);
        if (https.isPresent()) {
            application.setDefaultProperties(Map.of("server.ssl.bundle", ServedCertificate.BUNDLE));
        } else if (options.isBehindProxy()) {
            application.setDefaultProperties(Map.of("server.forward-headers-strategy", "native"));
        }
        application.addInitializers((GenericApplicationContext beans) -> {
            // As a finished object, so that Spring leaves its closing to this class.
            beans.getBeanFactory().registerSingleton("database", database);
            beans.registerBean(Storage.class, () -> storage);
            https.ifPresent(how -> beans.registerBean(Https.class, () -> how));
            beans.registerBean(PluginBuilds.class, options::pluginBuilds);
            beans.registerBean(BrowserProgram.class, () -> options.browserStation());
            beans.registerBean(Replayer.class, () -> options.replayer());
            beans.registerBean(AdminAccess.class, options::adminAccess);
            beans.registerBean(Catalogue.class, () -> options.catalogue());
        });
        try {
            options.pluginBuilds().keep();
            ConfigurableApplicationContext context = application.run(
                    "--spring.config.location=classpath:stridelab.properties",
                    "--server.address=" + options.host(),
                    "--server.port=" + options.port());
            boolean everywhere = InetAddress.getByName(options.host()).isAnyLocalAddress();
            URI address = addressOf(everywhere ? "127.0.0.1" : options.host(), context);
            List<URI> networkAddresses = everywhere
                    ? Network.addresses().stream()
                            .map(host -> addressOf(host, context))
                            .toList()
                    : List.of();
            storage.remember();
            if (!storage.isPostgres()) {
                context.getBean(FolderLink.class).publish(storage.folder(), address);
            }
            return new StudyServer(context, database, address, networkAddresses);
        } catch (IOException | RuntimeException e) {
            database.close();
            throw new IOException(
                    "The server could not start: "
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage(),
                    e);
        }
    }

    /** Empty if it speaks plain HTTP. */
    public Optional<X509Certificate> certificate() {
        return context.getBean(ServedCertificate.class).certificate();
    }

    /** Completes with the reason when the server cannot go on, and its program should end. */
    public CompletableFuture<String> failure() {
        return database.lost();
    }

    /** Creates the study unless one with its id exists. */
    public void ensureStudy(Study study) {
        Studies studies = context.getBean(Studies.class);
        if (!studies.exists(study.id())) {
            studies.create(study);
        }
    }

    @Override
    public void close() throws IOException {
        context.close();
        database.close();
    }

    private static URI addressOf(String host, ConfigurableApplicationContext context) {
        return URI.create((context.getBean(ServedCertificate.class).key().isPresent() ? "https://" : "http://")
                + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + context.getEnvironment().getRequiredProperty("local.server.port"));
    }

    /** Spring would find out too, but only after ten seconds and a page of log. */
    private static void requireFreePort(ServerOptions options) throws IOException {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(options.host(), options.port()));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot listen on " + options.host() + " port " + options.port() + " (" + e.getMessage()
                            + "). Is another server running? --port chooses another port.",
                    e);
        }
    }
}
