package org.ragnavoxel.voxel.internal.mesh;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.DenseVolume;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

class MesherTest {
    private static final SectionKey KEY = new SectionKey(2, -1, 0, 3);
    private static final Box CELLS = Box.cube(0, 0, 0, 64);
    private static final Region ALONE = Region.cube(2, -64, 0, 192, 64);
    private static final Region WITH_BORDER = Region.cube(2, -72, -8, 184, 80);

    /** One for all tests, so that anything left over from a section would show in the next. */
    private static final Mesher MESHER = new Mesher(PALETTE, Kernels.fastest(), null);

    private static final Mesher SCALAR = new Mesher(PALETTE, new Kernels(), null);

    @Test
    void theVectorLoopsAreUsedWhereTheyExist() {
        boolean present = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        assertEquals(
                present && VectorKernels.LANES >= 4, Kernels.fastest().getClass() != Kernels.class);
    }

    @Property(tries = 36, seed = "1")
    void quadsCoverExactlyTheVisibleFacesAndTheCaps(@ForAll long seed) {
        var random = new Random(seed);
        var model = new DenseVolume(random.nextInt(5) == 0 ? ALONE : WITH_BORDER);
        var builder = new VolumeBuilder(PALETTE, model.region);
        model.scribble(builder, random);
        assertMeshes(model, builder.build());
    }

    /** Rows full of runs, which stretch so that some are wide and some repeat for many rows. */
    @Property(tries = 10, seed = "1")
    void noiseOfAnyGrainIsCoveredExactly(@ForAll long seed) {
        var random = new Random(seed);
        int[] ids =
                random.ints(64 * 64 * 64, 0, random.nextInt(4) == 0 ? 60 : random.nextInt(2, 9))
                        .toArray();
        int[] grain = random.ints(3, 0, 6).map(i -> new int[] {1, 1, 1, 2, 5, 57}[i]).toArray();
        var model = new DenseVolume(ALONE);
        CELLS.forEach(
                (x, y, z) ->
                        model.set(
                                x - 64,
                                y,
                                z + 192,
                                ids[CELLS.indexOf(x / grain[0], y / grain[1], z / grain[2])]));
        var builder = new VolumeBuilder(PALETTE, ALONE);
        builder.map(-64, 0, 192, 0, 64, 256, (x, y, z, _) -> model.get(x, y, z));
        assertMeshes(model, builder.build());
    }

    /** Rock, water, glass and air against uniform, mixed and absent neighbours. */
    @Property(tries = 16, seed = "1")
    void aUniformSectionShowsWhatItsNeighboursLeaveOpen(@ForAll long seed) {
        var random = new Random(seed);
        var model = new DenseVolume(WITH_BORDER);
        var builder = new VolumeBuilder(PALETTE, model.region);
        model.scribble(builder, random);
        for (int face = -1; face < Quad.FACES; face++) {
            if (face < 0 || random.nextBoolean()) {
                SectionKey key = face < 0 ? KEY : KEY.neighbour(face);
                Box box = Box.cube(key.x(), key.y(), key.z(), 1).scaled(64);
                int id = random.nextInt(5);
                builder.fillBox(
                        box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ(), id);
                box.forEach((x, y, z) -> model.set(x, y, z, id));
            }
        }
        assertMeshes(model, builder.build());
    }

    private static void assertMeshes(DenseVolume model, VoxelVolume volume) {
        var ids = new BrickIds();
        var twinIds = new BrickIds();
        SectionMesh mesh = MESHER.mesh(volume, KEY, ids);
        SectionMesh twin = SCALAR.mesh(volume, KEY, twinIds);
        var shown = new int[Block.BRICKS];
        for (int group = 0; group < SectionMesh.GROUPS; group++) {
            int[] faces = facesOf(model, group);
            assertArrayEquals(faces, facesOf(mesh, group), "group " + group);
            if (group < SectionMesh.CAPS) {
                addIds(faces, shown);
            }
            assertEquals(twin.groupStart(group), mesh.groupStart(group), "group " + group);
        }
        assertArrayEquals(twin.quads(), mesh.quads());
        assertEquals(twin.minY(), mesh.minY());
        if (volume.grid().block(KEY.x(), KEY.y(), KEY.z()).uniformId() == MIXED) {
            assertBricks(model, shown, ids, MESHER.opaqueCells());
            assertBricks(model, shown, twinIds, SCALAR.opaqueCells());
        }
    }

    /** Each brick gets air for no faces, their one id, or MIXED. */
    private static void addIds(int[] faces, int[] ofBricks) {
        CELLS.forEach(
                (x, y, z) -> {
                    int id = faces[CELLS.indexOf(x, y, z)];
                    int brick = Block.brickIndex(x >> 3, y >> 3, z >> 3);
                    if (id != Palette.AIR && id != ofBricks[brick]) {
                        ofBricks[brick] = ofBricks[brick] == Palette.AIR ? id : MIXED;
                    }
                });
    }

    /** Checks what the mesher keeps for the lighting volume. */
    private static void assertBricks(
            DenseVolume model, int[] shown, BrickIds ids, BlockMask opaque) {
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            assertEquals(shown[brick], has(ids.bricks(brick >> 6), brick) ? ids.id(brick) : 0);
        }
        CELLS.forEach(
                (x, y, z) -> {
                    int brick = Block.brickIndex(x >> 3, y >> 3, z >> 3);
                    assertEquals(
                            PALETTE.isOpaque(model.get(x - 64, y, z + 192)),
                            has(opaque.mixedBricks(y >> 3), brick)
                                    ? has(
                                            opaque.words()[opaque.start(brick) + (y & 7)],
                                            8 * z + (x & 7))
                                    : has(opaque.fullBricks(y >> 3), brick));
                });
    }

    private static boolean has(long bits, int bitModulo64) {
        return ((bits >>> bitModulo64) & 1) != 0;
    }

    private static int[] facesOf(DenseVolume model, int group) {
        int face = group % Quad.FACES;
        int dx = Quad.normal(face, 0);
        int dy = Quad.normal(face, 1);
        int dz = Quad.normal(face, 2);
        int[] ids = new int[CELLS.count()];
        CELLS.forEach(
                (x, y, z) -> {
                    int id = model.get(x - 64, y, z + 192);
                    int next = model.get(x - 64 + dx, y + dy, z + 192 + dz);
                    boolean hidden = PALETTE.isOpaque(next) || next == id;
                    boolean shown =
                            switch (group - face) {
                                case SectionMesh.OPAQUE -> PALETTE.isOpaque(id) && !hidden;
                                case SectionMesh.CAPS ->
                                        PALETTE.isOpaque(id)
                                                && hidden
                                                && !CELLS.contains(x + dx, y + dy, z + dz);
                                default -> !PALETTE.isOpaque(id) && !hidden;
                            };
                    ids[CELLS.indexOf(x, y, z)] = shown ? id : Palette.AIR;
                });
        return ids;
    }

    private static int[] facesOf(SectionMesh mesh, int group) {
        int[] ids = new int[CELLS.count()];
        for (int i = mesh.groupStart(group); i < mesh.groupStart(group + 1); i++) {
            long quad = mesh.quads()[i];
            assertEquals(group % Quad.FACES, Quad.face(quad));
            Box cells = cellsOf(quad);
            assertTrue(CELLS.contains(cells));
            assertTrue(cells.maxY() <= mesh.maxY());
            assertTrue(cells.minY() >= mesh.minY() || group - Quad.face(quad) == SectionMesh.CAPS);
            cells.forEach(
                    (x, y, z) -> {
                        assertEquals(0, ids[CELLS.indexOf(x, y, z)], "quads overlap");
                        ids[CELLS.indexOf(x, y, z)] = Quad.id(quad);
                    });
        }
        return ids;
    }

    static Box cellsOf(long quad) {
        int axis = Quad.face(quad) / 2;
        return new Box(
                Quad.x(quad),
                Quad.y(quad),
                Quad.z(quad),
                Quad.x(quad) + (axis == 0 ? 1 : Quad.width(quad)),
                Quad.y(quad) + (axis == 1 ? 1 : Quad.height(quad)),
                Quad.z(quad) + new int[] {Quad.width(quad), Quad.height(quad), 1}[axis]);
    }

    @Test
    void aBoxIsSixQuads() {
        var box = new VolumeBuilder(PALETTE, ALONE).fillBox(-61, 1, 195, -2, 64, 230, 1);
        assertEquals(6, MESHER.mesh(box.build(), KEY).quadCount());
    }

    @Test
    void buriedRockHasOnlyItsCaps() {
        SectionMesh mesh =
                MESHER.mesh(new VolumeBuilder(PALETTE, WITH_BORDER).fill(1).build(), KEY);
        assertEquals(0, mesh.groupStart(SectionMesh.CAPS));
        assertEquals(6, mesh.groupStart(SectionMesh.TRANSLUCENT));
        assertEquals(6, mesh.quadCount());
    }

    @Test
    void aCheckerboardShowsEveryFace() {
        var builder = new VolumeBuilder(PALETTE, ALONE);
        CELLS.forEach((x, y, z) -> builder.set(x - 64, y, z + 192, (x + y + z) & 1));
        assertEquals(6 * CELLS.count() / 2, MESHER.mesh(builder.build(), KEY).quadCount());
    }
}
