package org.stridelab.launcher;

import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.util.FileSystemUtils;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.server.Api;

/** What stations have in a browser's store, read without their code. */
record PageStore(Map<String, byte[]> files) {

    /** What Chromium allows the server's pages to store. */
    static final class Quota {
        private final CDPSession browser;
        private final JsonObject origin = new JsonObject();

        Quota(Tab tab, Api api) {
            browser = tab.page.context().newCDPSession(tab.page);
            origin.addProperty("origin", api.address().toString());
        }

        void fill() {
            JsonObject none = origin.deepCopy();
            none.addProperty("quotaSize", 1);
            browser.send("Storage.overrideQuotaForOrigin", none);
        }

        void lift() {
            browser.send("Storage.overrideQuotaForOrigin", origin);
        }
    }

    /** Any page of the site will do. */
    static PageStore of(Page page) {
        Map<String, byte[]> files = new TreeMap<>();
        ((Map<?, ?>) page.evaluate(script("stored-files.js")))
                .forEach((name, content) ->
                        files.put((String) name, Base64.getDecoder().decode((String) content)));
        return new PageStore(files);
    }

    /** A function from the tests' resources. */
    static String script(String name) {
        try {
            return Files.readString(Path.of("src/test/resources/browser", name))
                    .replaceFirst("^//.*\\R", "")
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Journalled journalled() {
        Journalled all = new Journalled();
        files.forEach((name, bytes) -> {
            if (name.endsWith(".journal")) {
                all.addAll(RecordStream.readAll(bytes));
            }
        });
        return all;
    }

    int frames() {
        return journalled().frames.values().stream().mapToInt(List::size).sum();
    }

    boolean hasPendingJournal() {
        return files.keySet().stream().anyMatch(name -> name.matches("[^/]+\\.journal"));
    }

    /** Makes the folder what a station on a computer would have. */
    Path writeTo(Path folder) throws IOException {
        FileSystemUtils.deleteRecursively(folder);
        Files.createDirectories(folder);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        return folder;
    }
}
