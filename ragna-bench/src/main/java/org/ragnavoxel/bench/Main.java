package org.ragnavoxel.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ragnavoxel.bench.animation.AnimationSuite;
import org.ragnavoxel.bench.ecs.EcsSuite;
import org.ragnavoxel.bench.edit.EditSuite;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.bench.importer.ImportSuite;
import org.ragnavoxel.bench.jobs.JobsSuite;
import org.ragnavoxel.bench.mesh.MeshSuite;
import org.ragnavoxel.bench.models.ModelsSuite;
import org.ragnavoxel.bench.nav.NavSuite;
import org.ragnavoxel.bench.net.NetSuite;
import org.ragnavoxel.bench.noise.NoiseSuite;
import org.ragnavoxel.bench.physics.PhysicsSuite;
import org.ragnavoxel.bench.store.StoreSuite;
import org.ragnavoxel.bench.stream.StreamSuite;
import org.ragnavoxel.bench.terrain.TerrainSuite;
import org.ragnavoxel.bench.ui.UiSuite;
import org.ragnavoxel.bench.voxel.VoxelSuite;

/** {@code scripts/bench SUITE [--quick] [RESULT...]}. */
public final class Main {
    /** A new suite needs one line here. */
    static final Map<String, Suite> SUITES =
            new TreeMap<>(
                    Map.ofEntries(
                            Map.entry("animation", new AnimationSuite()),
                            Map.entry("ecs", new EcsSuite()),
                            Map.entry("edit", new EditSuite()),
                            Map.entry("import", new ImportSuite()),
                            Map.entry("jobs", new JobsSuite()),
                            Map.entry("mesh", new MeshSuite()),
                            Map.entry("models", new ModelsSuite()),
                            Map.entry("nav", new NavSuite()),
                            Map.entry("net", new NetSuite()),
                            Map.entry("noise", new NoiseSuite()),
                            Map.entry("physics", new PhysicsSuite()),
                            Map.entry("store", new StoreSuite()),
                            Map.entry("stream", new StreamSuite()),
                            Map.entry("terrain", new TerrainSuite()),
                            Map.entry("ui", new UiSuite()),
                            Map.entry("voxel", new VoxelSuite())));

    private Main() {}

    public static void main(String[] args) {
        List<String> rest = new ArrayList<>(List.of(args));
        boolean quick = rest.removeIf("--quick"::equals);
        String usage =
                "Usage: scripts/bench "
                        + String.join("|", SUITES.keySet())
                        + " [--quick] [RESULT...]";
        if (rest.contains("--help")) {
            System.out.println(usage);
            return;
        }
        Suite suite = rest.isEmpty() ? null : SUITES.get(rest.getFirst());
        if (suite == null) {
            String problem =
                    rest.isEmpty() ? "Name a suite" : "There is no suite '" + rest.getFirst() + "'";
            refuse(problem + ". " + usage);
            return;
        }
        List<String> results = rest.subList(1, rest.size());
        for (String result : results) {
            if (!result.startsWith(rest.getFirst() + ".")) {
                refuse("The suite has no result '" + result + "'. " + usage);
            }
        }
        suite.check();
        Report report = new Report(results);
        suite.measure(report, quick);
        System.out.print(report.text());
        if (!report.missing().isEmpty()) {
            refuse("The suite has no result '" + String.join("' or '", report.missing()) + "'.");
        }
    }

    private static void refuse(String line) {
        System.err.println(line);
        System.exit(2);
    }
}
