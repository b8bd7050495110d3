package org.ragnavoxel.physics.internal.physx;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import physx.PxTopLevelFunctions;
import physx.common.PxCpuDispatcher;
import physx.common.PxDefaultAllocator;
import physx.common.PxErrorCallbackImpl;
import physx.common.PxErrorCodeEnum;
import physx.common.PxTolerancesScale;
import physx.cooking.PxCookingParams;
import physx.physics.PxMaterial;
import physx.physics.PxPhysics;

/** What PhysX has once in a process, and keeps until that ends. Safe to share between threads. */
public final class Natives {
    private static final String LOCATION = "physxjni.nativeLibLocation";
    private static final System.Logger LOG = System.getLogger("org.ragnavoxel.physics");

    private static @Nullable Natives loaded;
    private static @Nullable Throwable failure;

    final PxTolerancesScale scale = new PxTolerancesScale();
    final PxPhysics physics;
    final PxCookingParams cooking;
    final PxCpuDispatcher threads;
    final PxMaterial ground;
    final Surfaces surfaces;

    private static final class Errors extends PxErrorCallbackImpl {
        @Override
        public void reportError(PxErrorCodeEnum code, String message, String file, int line) {
            // A hull that cannot be cooked is replaced by a box, so that is no cause for alarm.
            Level level = file.contains("ooking") ? Level.DEBUG : Level.WARNING;
            LOG.log(level, () -> "PhysX: " + code + ": " + message);
        }
    }

    private Natives() {
        int version = PxTopLevelFunctions.getPHYSICS_VERSION();
        var foundation =
                PxTopLevelFunctions.CreateFoundation(
                        version, new PxDefaultAllocator(), new Errors());
        physics = PxTopLevelFunctions.CreatePhysics(version, foundation, scale);
        cooking = new PxCookingParams(scale);
        cooking.setSuppressTriangleMeshRemapTable(true);
        // The default would drop the triangles of a hull that is one voxel wide.
        cooking.setAreaTestEpsilon(1e-6f);
        // The game has little to do while a step runs, and waits if that takes longer than a frame.
        int cores = Runtime.getRuntime().availableProcessors();
        threads =
                PxTopLevelFunctions.DefaultCpuDispatcherCreate(
                        Math.clamp(Math.ceilDiv(3 * cores, 4), 1, 12));
        ground = physics.createMaterial(0.8f, 0.7f, 0);
        surfaces = new Surfaces(physics);
    }

    /** Loads the library unless that is done, which takes a moment and belongs on a worker. */
    @SuppressWarnings(
            "StaticAssignmentOfThrowable") // Only as a cause; a second try would fail worse.
    public static synchronized Natives load() {
        if (loaded == null && failure == null) {
            try {
                loaded = unpackAndLoad();
            } catch (IOException | RuntimeException | LinkageError e) {
                failure = e;
            }
        }
        if (loaded == null) {
            throw new IllegalStateException(
                    ("PhysX did not load on %s for %s. It runs on Linux and Windows for x86-64 and on"
                                    + " macOS, from a folder that may hold programs: the temporary"
                                    + " one, or the one named by -D%s")
                            .formatted(
                                    System.getProperty("os.name"),
                                    System.getProperty("os.arch"),
                                    LOCATION),
                    failure);
        }
        return loaded;
    }

    /**
     * The binding's own choice is one folder for all users, where any of them could swap the code.
     */
    private static Natives unpackAndLoad() throws IOException {
        if (System.getProperty(LOCATION) != null) {
            return new Natives();
        }
        Path folder = Files.createTempDirectory("ragnavoxel-physx");
        System.setProperty(LOCATION, folder.toString());
        try {
            return new Natives();
        } finally {
            System.clearProperty(LOCATION);
            // Windows keeps a loaded library's file, and then its folder stays behind.
            try (Stream<Path> files = Files.list(folder)) {
                files.forEach(file -> file.toFile().delete());
            }
            folder.toFile().delete();
        }
    }
}
