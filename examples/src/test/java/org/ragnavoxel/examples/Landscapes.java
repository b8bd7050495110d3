package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** Facts that hold for a picture taken from the spawn point. */
public final class Landscapes {
    private Landscapes() {}

    public static void assertSkyOverLand(Path png, int width, int height) throws IOException {
        BufferedImage picture = ImageIO.read(png.toFile());
        assertEquals(width + "x" + height, picture.getWidth() + "x" + picture.getHeight());
        assertTrue(blueShare(picture, 0) > 0.5, "the top row is mostly sky");
        assertTrue(blueShare(picture, height - 1) < 0.25, "the bottom row is mostly land");
    }

    private static double blueShare(BufferedImage picture, int y) {
        int[] row = picture.getRGB(0, y, picture.getWidth(), 1, null, 0, picture.getWidth());
        return Arrays.stream(row).filter(rgb -> (rgb & 255) > (rgb >> 8 & 255)).count()
                / (double) row.length;
    }
}
