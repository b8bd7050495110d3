package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.vulkan.internal.Pixels.blue;
import static org.ragnavoxel.vulkan.internal.Pixels.brightness;
import static org.ragnavoxel.vulkan.internal.Pixels.green;
import static org.ragnavoxel.vulkan.internal.Pixels.red;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEffect.Collision;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.voxel.Material;

class ParticleTest {
    private static final Material RED_GLASS = Showroom.glass(0xFF0000);
    private static final Material WATER =
            Showroom.matt("water", 0x1040A0).kind(Material.Kind.LIQUID).build();

    @AutoClose private static Showroom room;
    private static Particles particles;

    @BeforeAll
    static void open() {
        room = new Showroom();
        particles = Particles.of(room.world());
    }

    @BeforeEach
    void reset() {
        room.reset(RED_GLASS, WATER);
        room.camera().setPosition(8, 3, 14).setRotation(0, 0);
        while (particles.count() > 0) {
            room.step(0.25);
        }
    }

    @Test
    void theNearerOfTwoHidesTheOtherWhicheverCameFirst() {
        for (int x : new int[] {7, 9}) {
            burst(ball(x == 7 ? 0xFF0000 : 0x0000FF), 1, x, 3, x == 7 ? 8.01 : 8);
            burst(ball(x == 7 ? 0x0000FF : 0xFF0000), 1, x, 3, x == 7 ? 8 : 8.01);
        }
        Picture picture = room.picture(0);
        assertEquals(Meshes.RED, Pixels.idOf(room.colourAt(picture, 7, 3, 8)));
        assertEquals(Meshes.RED, Pixels.idOf(room.colourAt(picture, 9, 3, 8)));
    }

    @Test
    void everyOneOfManyInATileIsDrawn() {
        var random = new Random(1);
        List<Vector3d> places = new ArrayList<>();
        for (int i = 0; i < 24 * 8; i++) {
            var at = new Vector3d(0.2 * (i % 24 - 12), 0.2 * Math.floorDiv(i, 24) - 1.7, -4);
            places.add(at.mul(random.nextDouble(0.9, 1.1)).add(8, 3, 14));
            burst(ball(0xFF0000).sizeMetres(0.16, 0.16), 1, at.x, at.y, at.z);
        }
        Picture picture = room.picture(0);
        for (Vector3d at : places) {
            int rgb = room.colourAt(picture, at.x, at.y, at.z);
            assertTrue(red(rgb) > green(rgb) + 30, at + ": " + Integer.toHexString(rgb));
        }
    }

    @Test
    void glassTintsThoseBehindItAndAWallHidesThem() {
        room.box(4, 1, 8, 9, 5, 8.0625, RED_GLASS);
        room.box(9, 1, 8, 12, 5, 8.0625, Showroom.GREY);
        int wall = room.colourAt(room.picture(0), 10.5, 3, 7);
        burst(ball(0xFFFFFF), 1, 6.5, 3, 7);
        burst(ball(0xFFFFFF), 1, 8, 3, 9);
        burst(ball(0xFFFFFF), 1, 10.5, 3, 7);
        Picture picture = room.picture(0);
        int behind = room.colourAt(picture, 6.5, 3, 7);
        int inFront = room.colourAt(picture, 8, 3, 9);
        assertTrue(red(behind) > green(behind) + 50, Integer.toHexString(behind));
        assertTrue(green(inFront) > 150 && red(inFront) < green(inFront) + 15);
        assertEquals(wall, room.colourAt(picture, 10.5, 3, 7));
    }

    @Test
    void waterColoursThoseUnderItByTheirDepth() {
        room.box(0, 1, 0, 16, 8, 16, WATER);
        room.camera().setPosition(8, 12, 8.01).lookAt(8, 0, 8);
        double[][] places = {{7, 9}, {8, 7.5}, {10, 3}};
        for (double[] at : places) {
            burst(ball(0xFFFFFF), 1, at[0], at[1], 8);
        }
        Picture picture = room.picture(0);
        int[] tints =
                Arrays.stream(places)
                        .mapToInt(at -> room.colourAt(picture, at[0], at[1], 8))
                        .map(rgb -> blue(rgb) - red(rgb))
                        .toArray();
        assertTrue(tints[0] + 10 < tints[1] && tints[1] + 20 < tints[2], Arrays.toString(tints));
    }

    @Test
    void smokeIsLitByTheSunAndByLamps() {
        room.box(0, 1, 4, 16, 9, 5, Showroom.GREY);
        room.box(8, 5, 4, 16, 5.5, 12, Showroom.GREY);
        ParticleEffect.Builder smoke =
                ParticleEffect.builder().colour(0x707070).speed(0, 0).sizeMetres(1.5, 1.5);
        burst(smoke, 8, 6, 3, 8);
        burst(smoke, 8, 10, 3, 8);
        Picture day = room.picture(0);
        int shaded = brightness(room.colourAt(day, 10, 3, 8));
        assertTrue(brightness(room.colourAt(day, 6, 3, 8)) > shaded + 30, "shaded: " + shaded);

        room.renderer().setSunDirection(0, -1, 0);
        room.world().create(Transform.at(10, 3, 9), new PointLight(0x00FF00, 3, 2));
        Picture night = room.picture(0);
        assertTrue(green(room.colourAt(night, 10, 3, 8)) > 120);
        assertTrue(green(room.colourAt(night, 6, 3, 8)) < 80);
    }

    @Test
    void aPuffHasNoEdgeWhereItMeetsTheGround() {
        burst(
                ParticleEffect.builder().colour(0).opacity(0.15).speed(0, 0).sizeMetres(3, 3),
                8,
                8,
                1,
                8);
        Picture picture = room.look(8, 3, 14, 8, 1, 8);
        int[] column = IntStream.range(33, 70).map(y -> brightness(picture.rgb(64, y))).toArray();
        assertTrue(IntStream.of(column).min().orElseThrow() < column[column.length - 1] - 25);
        for (int y = 10; y < column.length; y++) {
            assertTrue(Math.abs(column[y] - column[y - 1]) < 25, Arrays.toString(column));
        }
    }

    @Test
    void oneFallsAsGravitySaysAndTheGroundStopsOrEndsIt() {
        burst(ball(0xFF0000).gravity(8).lifeSeconds(3, 3), 1, 6, 5, 8);
        burst(ball(0x0000FF).gravity(8).lifeSeconds(3, 3).collision(Collision.VANISH), 1, 10, 5, 8);
        room.picture(0.25);
        Picture falling = room.picture(0.25);
        assertEquals(Meshes.RED, Pixels.idOf(room.colourAt(falling, 6, 4, 8)));
        assertEquals(Meshes.BLUE, Pixels.idOf(room.colourAt(falling, 10, 4, 8)));
        for (int frame = 0; frame < 4; frame++) {
            room.picture(0.25);
        }
        Picture landed = room.picture(0);
        assertEquals(Meshes.RED, Pixels.idOf(room.colourAt(landed, 6, 1.1, 8)));
        assertEquals(Pixels.PALE, Pixels.idOf(room.colourAt(landed, 10, 1.1, 8)));
    }

    @Test
    void oneThatMovesByMillimetresIsExactAtTheWorldsEdge() {
        double far = 32_999_000.001;
        room.camera().setPosition(far, 3, far + 0.1);
        burst(ball(0xFF0000).sizeMetres(0.005, 0.005).speed(0.02, 0.02), 1, far + 0.02, 3, far);
        room.picture(0.25);
        Picture picture = room.picture(0.25);
        assertEquals(Meshes.RED, Pixels.idOf(room.colourAt(picture, far + 0.02, 3.01, far)));
        assertTrue(Pixels.count(picture, Meshes.RED) < 40);
    }

    @Test
    void aHundredThousandAreDrawnAndTheFirstSurvivesThem() {
        burst(ball(0xFF0000), 1, 8, 3, 12);
        room.picture(0);
        ParticleEffect motes =
                ball(0x00FF00)
                        .sizeMetres(0.1, 0.1)
                        .radiusMetres(2.5)
                        .collision(Collision.NONE)
                        .build();
        room.world().create(Transform.at(8, 3.5, 8), ParticleEmitter.once(motes, 100_000));
        Picture picture = room.picture(0);
        assertEquals(100_001, particles.count());
        assertEquals(Meshes.RED, Pixels.idOf(Pixels.centre(picture)));
        assertTrue(Pixels.count(picture, Meshes.GREEN) > 4000);

        for (int step = 0; step < 5; step++) {
            room.step(0.25);
        }
        assertEquals(0, Pixels.count(room.picture(0), Meshes.GREEN));
    }

    @Test
    void pastTheLimitNewOnesTakeThePlaceOfThoseThatEndSoonest() {
        burst(ball(0xFF0000).lifeSeconds(2, 2), 1, 7, 3, 8);
        for (int i = 0; i < 3; i++) {
            burst(ball(0x00FF00).collision(Collision.NONE), 100_000, 8, 3, 30);
        }
        burst(ball(0x0000FF), 1, 9, 3, 8);
        assertTrue(particles.count() <= Particles.MAX && particles.count() > 260_000);
        Picture picture = room.picture(0);
        assertEquals(Meshes.RED, Pixels.idOf(room.colourAt(picture, 7, 3, 8)));
        assertEquals(Meshes.BLUE, Pixels.idOf(room.colourAt(picture, 9, 3, 8)));
    }

    /** Starts an effect of solid dots that stand still. */
    private static ParticleEffect.Builder ball(int colour) {
        return ParticleEffect.builder()
                .shape(ParticleEffect.Shape.STREAK)
                .colour(colour)
                .sizeMetres(0.7, 0.7)
                .speed(0, 0);
    }

    private static void burst(
            ParticleEffect.Builder effect, int count, double x, double y, double z) {
        particles.burst(effect.build(), count, new Vector3d(x, y, z));
    }
}
