package org.stridelab.launcher.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.UUID;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.runtime.http.Trust;
import org.stridelab.server.https.ServedCertificate;

/** {@code stridelab serve} as a program of its own, with a small heap. It speaks HTTPS, as to a lab's stations. */
final class ServerProcess {
    static final String HEAP = "256m";

    private final Process process;
    private final Path data;
    private final Client admin;
    private final Client console;

    private ServerProcess(Process process, Path data, URI address, String secret) throws IOException {
        this.process = process;
        this.data = data;
        admin = new Client(address, secret, trustIn(data));
        console = admin.browser(secret);
    }

    private static Trust trustIn(Path data) throws IOException {
        try (InputStream in = Files.newInputStream(data.resolve(ServedCertificate.FILE))) {
            return Trust.DEFAULT.and(
                    ServerKey.of(CertificateFactory.getInstance("X.509").generateCertificate(in).getPublicKey().getEncoded()));
        } catch (CertificateException e) {
            throw new IOException(e);
        }
    }

    Client admin() {
        return admin;
    }

    Client console() {
        return console;
    }

    long fileBytes() throws IOException {
        return Files.size(data.resolve("stridelab.mv.db"));
    }

    /** In good order, where the system has a way to ask for that. */
    void stop() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    /** The server uses H2 unless {@code database} has the variables for another. */
    static ServerProcess start(Scratch scratch, Map<String, String> database) throws IOException {
        Path log = scratch.folder().resolve("server.log");
        String token = UUID.randomUUID().toString();
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "org.stridelab.launcher.Stridelab",
                        "serve",
                        "--port=0",
                        "--https",
                        "--data=" + scratch.folder().resolve("data"))
                .redirectError(log.toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("SPRING_") || name.startsWith("STRIDELAB_"));
        command.environment().putAll(database);
        command.environment().put("STRIDELAB_TOKEN", token);
        command.environment().put("STRIDELAB_ADMIN_PASSWORD", token);
        Process process = command.start();
        scratch.keep(() -> process.destroyForcibly().onExit().join());
        BufferedReader out = process.inputReader(StandardCharsets.UTF_8);
        for (String line = out.readLine(); line != null; line = out.readLine()) {
            if (line.startsWith("Console:")) {
                return new ServerProcess(
                        process,
                        scratch.folder().resolve("data"),
                        URI.create(line.substring("Console:".length()).strip()),
                        token);
            }
        }
        throw new IOException("The benchmark's server did not start:\n" + Files.readString(log));
    }
}
