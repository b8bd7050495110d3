package org.ragnavoxel.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PictureTest {
    @TempDir Path folder;

    private final Picture picture = Picture.of(7, 5, new Random(1).ints(35).toArray());

    @Test
    void anotherDecoderReadsThePngBack() throws IOException {
        picture.writePng(folder.resolve("a.png"));
        BufferedImage read = ImageIO.read(folder.resolve("a.png").toFile());
        assertEquals(7, read.getWidth());
        assertEquals(5, read.getHeight());
        for (int i = 0; i < 35; i++) {
            assertEquals(picture.rgb(i % 7, i / 7), read.getRGB(i % 7, i / 7) & 0xFFFFFF);
        }
    }

    @Test
    void aFileThatCannotBeWrittenIsNamed() {
        Path file = folder.resolve("missing/a.png");
        var failure = assertThrows(UncheckedIOException.class, () -> picture.writePng(file));
        assertTrue(failure.getMessage().contains(file.toString()));
    }
}
