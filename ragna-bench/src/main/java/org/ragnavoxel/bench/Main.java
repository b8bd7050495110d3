package org.ragnavoxel.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ragnavoxel.bench.ecs.EcsSuite;
import org.ragnavoxel.bench.edit.EditSuite;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.bench.jobs.JobsSuite;
import org.ragnavoxel.bench.mesh.MeshSuite;
import org.ragnavoxel.bench.noise.NoiseSuite;
import org.ragnavoxel.bench.physics.PhysicsSuite;
import org.ragnavoxel.bench.store.StoreSuite;
import org.ragnavoxel.bench.stream.StreamSuite;
import org.ragnavoxel.bench.ui.UiSuite;
import org.ragnavoxel.bench.voxel.VoxelSuite;

/** {@code scripts/bench SUITE [--quick]}. */
public final class Main {
    /** A new suite needs one line here. */
    static final Map<String, Suite> SUITES =
            new TreeMap<>(
                    Map.ofEntries(
                            Map.entry("ecs", new EcsSuite()),
                            Map.entry("edit", new EditSuite()),
                            Map.entry("jobs", new JobsSuite()),
                            Map.entry("mesh", new MeshSuite()),
                            Map.entry("noise", new NoiseSuite()),
                            Map.entry("physics", new PhysicsSuite()),
                            Map.entry("store", new StoreSuite()),
                            Map.entry("stream", new StreamSuite()),
                            Map.entry("ui", new UiSuite()),
                            Map.entry("voxel", new VoxelSuite())));

    private Main() {}

    public static void main(String[] args) {
        List<String> rest = new ArrayList<>(List.of(args));
        boolean quick = rest.removeIf("--quick"::equals);
        String usage = "Usage: scripts/bench " + String.join("|", SUITES.keySet()) + " [--quick]";
        if (rest.contains("--help")) {
            System.out.println(usage);
            return;
        }
        Suite suite = rest.size() == 1 ? SUITES.get(rest.getFirst()) : null;
        if (suite == null) {
            String problem =
                    rest.isEmpty()
                            ? "Name a suite"
                            : "There is no suite '" + String.join(" ", rest) + "'";
            System.err.println(problem + ". " + usage);
            System.exit(2);
            return;
        }
        suite.check();
        Report report = new Report();
        suite.measure(report, quick);
        System.out.print(report.text());
    }
}
