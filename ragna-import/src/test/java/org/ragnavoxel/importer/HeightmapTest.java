package org.ragnavoxel.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.importer.Heightmap.Encoding;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.worldgen.ProceduralWorld;

@SuppressWarnings("ByteBufferBackingArray") // It allocates every buffer itself.
class HeightmapTest extends ImportCase {
    private static final int SIDE = 9;

    @Test
    void everyFormGivesAllItsBits() throws IOException {
        ByteBuffer floats = Shape.buffer(4 * SIDE * SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) {
            floats.putFloat(sample(i) / 65_535f);
        }
        for (Path file :
                List.of(
                        write("a.png", png16()),
                        write("a.r16", shorts(ByteOrder.LITTLE_ENDIAN)),
                        write("a.RAW", shorts(ByteOrder.LITTLE_ENDIAN)),
                        write("mac.raw", shorts(ByteOrder.BIG_ENDIAN)),
                        write("a.r32", floats.array()))) {
            Heightmap map = Heightmap.read(file);
            assertEquals(List.of(SIDE, SIDE), List.of(map.columns(), map.rows()));
            for (int i = 0; i < SIDE * SIDE; i++) {
                assertEquals(sample(i), map.at(i % SIDE, i / SIDE) * 65_535, 0.01, "" + file);
            }
        }
        byte[] grey = Image.of(2, 1, new int[] {0xFF333333, -1}).toPng();
        assertEquals(0.2f, Heightmap.read(write("b.png", grey)).at(0, 0));
        assertEquals(1, Heightmap.read(folder.resolve("b.png")).at(1, 0));
        assertEquals(0.2f, Heightmap.read(write("b.raw", new byte[] {0, 0, 51, 0})).at(0, 1));
        Path oblong = write("c.raw", new byte[] {0, 0, 0, 0, 0, -1});
        assertEquals(1, Heightmap.readRaw(oblong, 3, 2, Encoding.UINT8).at(2, 1));
    }

    @Test
    void widerSamplesAreNotTakenForASquareOfBytes() {
        ByteBuffer floats = Shape.buffer(64 * 64);
        ByteBuffer oblong = Shape.buffer(64 * 64);
        byte[] noise = new byte[64 * 64];
        byte[] hills = new byte[64 * 64];
        new Random(1).nextBytes(noise);
        for (int i = 0; i < hills.length; i++) {
            hills[i] = (byte) (128 + 120 * Math.sin(i / 3.0));
        }
        for (int i = 0; i < 32 * 32; i++) {
            floats.putFloat((float) (0.5 + 0.4 * Math.sin(i / 30.0)));
            oblong.putChar((char) (29 * i)).putChar((char) (29 * i + 14));
        }
        assertRefused("name it .r32", () -> Heightmap.read(write("a.raw", floats.array())));
        assertRefused("state its size", () -> Heightmap.read(write("a.raw", oblong.array())));
        assertEquals(64, Heightmap.read(write("a.r8", floats.array())).rows());
        assertEquals(64, Heightmap.read(write("a.raw", noise)).rows());
        assertEquals(64, Heightmap.read(write("a.raw", hills)).rows());
    }

    @Test
    void aWorldLiesAtTheHeightsOfTheMap() throws IOException {
        var world =
                ProceduralWorld.builder(1)
                        .height(Heightmap.read(write("a.png", png16())).toField(4, -10, 90))
                        .rock(Material.of("rock", 0x808080))
                        .build();
        assertEquals(-10 + 100 * sample(2 * SIDE + 5) / 65_535.0, world.heightAt(20, 8), 0.02);
    }

    @Test
    void damageIsNamed() throws IOException {
        assertRefused(
                "cut short", () -> Heightmap.read(write("a.png", Arrays.copyOf(png16(), 60))));
        assertRefused("7 bytes are no square", () -> Heightmap.read(write("a.raw", new byte[7])));
        assertRefused("no square", () -> Heightmap.read(write("a.r16", new byte[0])));
        assertRefused("is NaN", () -> Heightmap.read(write("a.r32", new byte[] {-1, -1, -1, -1})));
        assertRefused("no such file", () -> Heightmap.read(folder.resolve("b.raw")));
        assertRefused(
                "not 4 x 2",
                () -> Heightmap.readRaw(folder.resolve("a.raw"), 4, 2, Encoding.UINT8));
    }

    private static int sample(int i) {
        return 20_000 + 137 * (i % SIDE) + 901 * (i / SIDE);
    }

    private static byte[] shorts(ByteOrder order) {
        ByteBuffer out = ByteBuffer.allocate(2 * SIDE * SIDE).order(order);
        for (int i = 0; i < SIDE * SIDE; i++) {
            out.putChar((char) sample(i));
        }
        return out.array();
    }

    private static byte[] png16() throws IOException {
        var rows = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(rows)) {
            for (int row = 0; row < SIDE; row++) {
                out.write(0);
                out.write(shorts(ByteOrder.BIG_ENDIAN), 2 * SIDE * row, 2 * SIDE);
            }
        }
        ByteBuffer file = ByteBuffer.allocate(57 + rows.size()).putLong(0x89504E470D0A1A0AL);
        chunk(
                file,
                "IHDR",
                ByteBuffer.allocate(13).putInt(SIDE).putInt(SIDE).put((byte) 16).array());
        chunk(file, "IDAT", rows.toByteArray());
        chunk(file, "IEND", new byte[0]);
        return file.array();
    }

    private static void chunk(ByteBuffer file, String type, byte[] data) {
        int start = file.putInt(data.length).position();
        file.put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
        var crc = new CRC32();
        crc.update(file.array(), start, data.length + 4);
        file.putInt((int) crc.getValue());
    }
}
