package org.stridelab.runtime.window;

import static org.lwjgl.opengl.GL33C.GL_BGRA;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_INT_8_8_8_8_REV;
import static org.lwjgl.opengl.GL33C.glReadPixels;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javax.imageio.ImageIO;

/** Saves a window's picture as PNG, without holding up the frame loop for the disk. */
final class Screenshots {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS'.png'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Path folder;
    private final Consumer<String> notices;
    private CompletableFuture<?> saved = CompletableFuture.completedFuture(true);
    private boolean asked;

    Screenshots(Path folder, Consumer<String> notices) {
        this.folder = folder;
        this.notices = notices;
    }

    void ask() {
        asked = true;
    }

    void takeIfAsked(int width, int height) {
        if (asked) {
            asked = false;
            int[] pixels = new int[width * height];
            glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
            Path file = folder.resolve(NAME.format(Instant.now()));
            saved = saved.thenRunAsync(() -> save(pixels, width, file), task -> new Thread(task, "screenshot").start());
        }
    }

    void awaitSaved() {
        saved.join();
    }

    private void save(int[] bottomUp, int width, Path file) {
        BufferedImage image = new BufferedImage(width, bottomUp.length / width, BufferedImage.TYPE_INT_RGB);
        for (int row = 0; row < image.getHeight(); row++) {
            image.setRGB(0, image.getHeight() - 1 - row, width, 1, bottomUp, row * width, width);
        }
        try {
            Files.createDirectories(folder);
            try (OutputStream out = Files.newOutputStream(file)) {
                ImageIO.write(image, "png", out);
            }
            notices.accept("Saved " + file);
        } catch (IOException e) {
            notices.accept("The picture could not be saved in " + folder + ": " + e.getMessage());
        }
    }
}
