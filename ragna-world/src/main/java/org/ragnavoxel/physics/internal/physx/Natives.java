package org.ragnavoxel.physics.internal.physx;

import java.io.IOException;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.core.internal.os.UserFolders;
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
    private static final String VERSION = "2.4.1";
    private static final String LOCATION = "physxjni.nativeLibLocation";
    private static final System.Logger LOG = System.getLogger("org.ragnavoxel.physics");

    private static @Nullable Natives loaded;
    private static @Nullable Throwable failure;

    final PxTolerancesScale scale = new PxTolerancesScale();
    public final PxPhysics physics;
    final PxCookingParams cooking;
    public final PxCpuDispatcher threads;

    /** Has no threads, and runs all of a step on the one that starts it. */
    final PxCpuDispatcher inline;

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
        // Its threads spin while they wait for each other, so some cores are left to the game and
        // the workers.
        int cores = Runtime.getRuntime().availableProcessors();
        int most = Math.clamp(cores - 2, 2, 12);
        threads =
                PxTopLevelFunctions.DefaultCpuDispatcherCreate(
                        Math.min(Math.ceilDiv(3 * cores, 4), most));
        inline = PxTopLevelFunctions.DefaultCpuDispatcherCreate(0);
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
                    "PhysX did not load on %s for %s. It runs on macOS, and on x86-64 on Windows and on Linux with glibc 2.34 and GLIBCXX 3.4.30 or later, as in Ubuntu 22.04 and Debian 12. It is unpacked to the user's cache, or to the folder named by -D%s, which must allow programs: %s"
                            .formatted(
                                    System.getProperty("os.name"),
                                    System.getProperty("os.arch"),
                                    UserFolders.CACHE_PROPERTY,
                                    failure),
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
        // The binding unpacks a file only if its hash is not the right one.
        try (var cache = NativeCache.open("physx", VERSION)) {
            System.setProperty(LOCATION, cache.folder().toString());
            return new Natives();
        } finally {
            System.clearProperty(LOCATION);
        }
    }
}
