package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Texture;

class TexturePictureTest {
    private static final int[] COLOURS = {
        0xA00000, 0x00A000, 0x0000A0, 0xA0A000, 0xA000A0, 0x00A0A0
    };

    /** Red and green above blue and yellow, each a metre wide. */
    private static final Texture QUARTERS =
            Texture.of(2, 2, (x, y) -> COLOURS[x + 2 * y])
                    .withSizeMetres(2, 2)
                    .withFilter(Texture.Filter.BLOCKY);

    private static final Material QUARTERED = textured(QUARTERS);

    @AutoClose private static Showroom room;

    @BeforeAll
    static void open() {
        room = new Showroom();
    }

    @Test
    void eachFaceHasItsOwnTexture() {
        List<Texture> six =
                IntStream.of(COLOURS)
                        .mapToObj(colour -> Texture.of(3, 5, (_, _) -> colour))
                        .toList();
        Material die = Material.builder("die").textures(six).roughness(1).build();
        room.reset(die);
        room.box(7, 7, 7, 9, 9, 9, die);
        for (int face = 0; face < 6; face++) {
            var way = new Vector3d(0.01).setComponent(face / 2, face % 2 == 0 ? 4 : -4);
            Picture picture = room.look(8 + way.x, 8 + way.y, 8 + way.z, 8, 8, 8);
            assertEquals(face + 1, Pixels.idOf(Pixels.centre(picture)));
        }
    }

    @Test
    void everySideShowsItUprightAndUnmirroredFromTheWorldsZero() {
        room.reset(QUARTERED);
        room.box(6, 2, 6, 8, 4, 8, QUARTERED);
        for (int side = 0; side < 4; side++) {
            Vector3d eye = new Vector3d(0, 0, 4).rotateY(side * Math.PI / 2).add(7, 3, 7);
            assertQuarters(room.look(eye.x, eye.y, eye.z, 7, 3, 7), 1, 2, 3, 4);
        }
    }

    @Test
    void onAnObjectItIsTiedToTheModelAtAnyOrigin() {
        ObjectModel cube = Showroom.boxModel(2, 2, 2, QUARTERED);
        room.reset();
        room.add(Transform.at(7.3, 3.4, 7).withYaw(0.2), cube);
        assertQuarters(room.look(7.3, 3.4, 11, 7.3, 3.4, 7), 4, 3, 2, 1);

        room.reset();
        room.add(Transform.at(7.3, 3.4, 7), cube.withPatternOrigin(new Vector3d(30_000_001, 3, 0)));
        assertQuarters(room.picture(0), 1, 2, 3, 4);
    }

    @Test
    void blockyPixelsHaveEdgesAndSmoothOnesBlend() {
        assertTrue(shadesAcross(QUARTERS) <= 6);
        assertTrue(shadesAcross(QUARTERS.withFilter(Texture.Filter.SMOOTH)) > 12);
    }

    @Test
    void aFinePatternIsItsMeanColourFromAfar() {
        Texture checks = Texture.of(250, 250, (x, y) -> (x + y) % 2 * 0xFFFFFF);
        Material checked = textured(checks.withFilter(Texture.Filter.BLOCKY));
        Material mean = Showroom.matt("mean", checked.colour()).build();
        room.reset(checked, mean);
        room.box(0, 0, 0, 16, 1, 16, checked);
        int[] patterned = Pixels.all(room.look(8, 3, 15, 8, 1, 8));
        room.box(0, 0, 0, 16, 1, 16, mean);
        int[] flat = Pixels.all(room.picture(0));
        for (int i = 0; i < flat.length; i++) {
            assertTrue(Pixels.distance(patterned[i], flat[i]) <= 3, "pixel " + i);
        }
    }

    @Test
    void aMirrorShowsTheMeanColourOfWhatIsBehindTheCamera() {
        Material striped = textured(Texture.of(2, 1, (x, _) -> COLOURS[2 * x]));
        Material mirror = Showroom.matt("mirror", 0xFFFFFF).roughness(0).metalness(1).build();
        room.reset(striped, mirror);
        room.box(0, 1, 2, 16, 9, 3, mirror);
        room.box(0, 1, 12, 16, 9, 13, striped);
        room.renderer().setSunDirection(0, 2, -1);
        RendererConfig plain = room.renderer().config();
        room.renderer().configure(plain.withEffect(Effect.REFLECTIONS, true));
        int seen = Pixels.centre(room.look(8, 4, 8, 8, 4, 0));
        room.renderer().configure(plain);
        assertEquals(Meshes.MAGENTA, Pixels.idOf(seen));
    }

    @Test
    void aTextureIsFreedWithItsPalette() {
        room.reset();
        room.look(8, 3, 15, 8, 1, 8);
        long before = room.renderer().stats().memoryBytes();
        for (int i = 0; i < 16; i++) {
            int colour = i;
            room.reset(textured(Texture.of(1024, 1024, (_, _) -> colour)));
            room.picture(0);
        }
        long grown = room.renderer().stats().memoryBytes() - before;
        assertTrue(grown < 48 << 20, "Their 170 MiB have left " + (grown >> 20));
    }

    private static long shadesAcross(Texture texture) {
        Material material = textured(texture);
        room.reset(material);
        room.box(0, 1, 6, 16, 9, 8, material);
        room.renderer().setSunDirection(0, 1, 1);
        Picture picture = room.look(7, 3.5, 9, 7, 3.5, 7);
        return IntStream.range(10, 120)
                .map(x -> Pixels.red(picture.rgb(x, 48)) / 8)
                .distinct()
                .count();
    }

    private static void assertQuarters(Picture picture, int... ids) {
        for (int i = 0; i < 4; i++) {
            int rgb = picture.rgb(48 + 32 * (i % 2), 32 + 32 * (i / 2));
            assertEquals(ids[i], Pixels.idOf(rgb), "quarter " + i);
        }
    }

    private static Material textured(Texture texture) {
        return Material.builder("textured").texture(texture).roughness(1).build();
    }
}
