package org.stridelab.server.backup;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.stereotype.Component;
import org.stridelab.server.storage.PrivateFiles;
import org.stridelab.server.web.PrivateLinks;

/**
 * A running server locks its H2 file, so it leaves a private link to a backup beside it. Whoever may read the link may
 * read the file anyway. It gives nothing else, and ends with the process.
 */
@Component
public class FolderLink implements DisposableBean {
    static final String PATH = "/p/backup/";

    private static final String FILE = "backup-link";

    private final String token = PrivateLinks.newToken();
    private volatile @Nullable Path published;

    public static Optional<URI> in(Path folder) {
        try {
            return Optional.of(URI.create(Files.readString(folder.resolve(FILE)).strip()));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The server runs without it if need be. */
    public void publish(Path folder, URI server) {
        try {
            published = PrivateFiles.replace(
                    folder.resolve(FILE), (server + PATH + token + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            LoggerFactory.getLogger(FolderLink.class).warn("A backup will need --server: {}", e.toString());
        }
    }

    @Override
    public void destroy() throws IOException {
        if (published != null) {
            Files.deleteIfExists(published);
        }
    }

    boolean has(String given) {
        return MessageDigest.isEqual(token.getBytes(StandardCharsets.UTF_8), given.getBytes(StandardCharsets.UTF_8));
    }
}
