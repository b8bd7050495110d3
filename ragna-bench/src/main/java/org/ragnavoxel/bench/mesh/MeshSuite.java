package org.ragnavoxel.bench.mesh;

import org.ragnavoxel.bench.harness.BestTimes;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** {@code scripts/bench mesh}. */
public final class MeshSuite implements Suite {
    private static final int TURNS = 2;

    /** Both sides must cover the same faces, once each, with the same ids. */
    @Override
    public void check() {
        for (Input input : Input.values()) {
            var sides = new MeshBenchmark();
            sides.input = input;
            sides.setUp();
            new MeshBenchmark.Compiled().warmUp(sides);
            for (int i = 0; i < MeshBenchmark.KEYS.size(); i++) {
                SectionMesh mesh = sides.sections.mesh(sides.slab, MeshBenchmark.KEYS.get(i));
                int faces = sides.plain.mesh(sides.dense.get(i));
                Suite.requireSame(
                        input + ", section " + i,
                        facesOf(sides.plain.quads, faces),
                        facesOf(mesh.quads(), mesh.groupStart(SectionMesh.CAPS)));
            }
        }
    }

    @Override
    public void measure(Report report, boolean quick) {
        compare(report, "mesh.terrain", "ours", Input.TERRAIN, 10, quick);
        compare(report, "mesh.section.terrain", "section", Input.TERRAIN, 9, quick);
        compare(report, "mesh.caves", "ours", Input.CAVES, 4, quick);
        compare(report, "mesh.checker", "ours", Input.CHECKER, 0.45, quick);
    }

    private static void compare(
            Report report, String name, String method, Input input, double target, boolean quick) {
        var best =
                BestTimes.of(
                        TURNS,
                        () -> micros(method, input, quick),
                        () -> micros("plain", input, quick));
        report.add(name, "us a section", best.ours(), "plain mesher", best.theirs(), target);
    }

    private static double micros(String method, Input input, boolean quick) {
        double nanos = new Jmh(MeshBenchmark.class, method, quick).with("input", input).nanos();
        return nanos / 1000 / MeshBenchmark.KEYS.size();
    }

    /** Returns, for each face of each cell, 16 for every quad that covers it plus those ids. */
    private static byte[] facesOf(long[] quads, int count) {
        byte[] faces = new byte[Quad.FACES << 18];
        for (int i = 0; i < count; i++) {
            long quad = quads[i];
            int face = Quad.face(quad);
            int first = (face << 18) | (Quad.z(quad) << 12) | (Quad.y(quad) << 6) | Quad.x(quad);
            int widthStep = face <= Quad.NEG_X ? 1 << 12 : 1;
            int heightStep = face >> 1 == 1 ? 1 << 12 : 1 << 6;
            for (int h = 0; h < Quad.height(quad); h++) {
                for (int w = 0; w < Quad.width(quad); w++) {
                    faces[first + h * heightStep + w * widthStep] += (byte) (16 + Quad.id(quad));
                }
            }
        }
        return faces;
    }
}
