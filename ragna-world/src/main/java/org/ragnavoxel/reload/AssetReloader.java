package org.ragnavoxel.reload;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.ObjectColumn;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.AssetRegistry;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.voxel.assets.ModelFiles;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Loads assets, and has a worker load each again when its file changes. A file that is broken, half
 * written or gone is logged, and the old version stays. It belongs to the engine's thread.
 *
 * <p>Each call loads its file before it returns, and throws an {@link AssetException} if it cannot.
 */
public final class AssetReloader {
    /**
     * Makes an asset of a file, on any thread.
     *
     * @param <T> the kind of asset
     */
    @FunctionalInterface
    public interface Loader<T> {
        /** Returns the asset, or throws if the file is not whole. */
        T load(Path file) throws IOException;

        /** Does the same, and tells of any other files that it reads, which are watched too. */
        default T load(Path file, Consumer<Path> uses) throws IOException {
            return load(file);
        }
    }

    /**
     * A loader of an asset that lies in several files, such as a mesh and its textures.
     *
     * @param <T> the kind of asset
     */
    @FunctionalInterface
    public interface CompositeLoader<T> extends Loader<T> {
        @Override
        T load(Path file, Consumer<Path> uses) throws IOException;

        @Override
        default T load(Path file) throws IOException {
            return load(file, _ -> {});
        }
    }

    /** Files are polled: the JDK's watcher takes seconds on macOS, and misses network drives. */
    private static final double POLL_SECONDS = 0.2;

    private final World world;
    private final ThreadGuard guard;
    private final List<Reloadable<?>> watched = new ArrayList<>();
    private @Nullable CompletableFuture<List<Reloadable<?>>> checking;
    private double sinceCheck;

    AssetReloader(World world, ThreadGuard guard) {
        this.world = world;
        this.guard = guard;
    }

    /**
     * Watches a file that {@link ModelFiles} reads. Objects that show the model, and its asset id,
     * follow it.
     */
    public Reloadable<ObjectModel> model(Path file) {
        return model(file, UnaryOperator.identity());
    }

    /** Watches a model's file, and gives each version to a step such as {@link Model#standing}. */
    public Reloadable<ObjectModel> model(Path file, UnaryOperator<Model> prepare) {
        CompositeLoader<Model> loader = (path, uses) -> prepare.apply(ModelFiles.read(path, uses));
        return modelFrom(file, loader);
    }

    /** Watches a model that a loader reads, such as an importer with settings of its own. */
    public Reloadable<ObjectModel> modelFrom(Path file, Loader<Model> loader) {
        CompositeLoader<ObjectModel> whole =
                (path, uses) -> ObjectModel.of(loader.load(path, uses));
        return add(file, whole, this::replaceModel);
    }

    /** Watches a rig. Its figures play on with the new one, which also gets its asset id. */
    public Reloadable<Rig> rig(Path file, Loader<Rig> loader) {
        return add(file, Objects.requireNonNull(loader, "loader"), this::replaceRig);
    }

    /** Watches an image. Draw what {@link Reloadable#get} returns in each frame. */
    public Reloadable<OverlayImage> image(Path file) {
        return watch(file, OverlayImage::load);
    }

    /** Watches a sound. Voices that play it, and its asset id, follow it. */
    public Reloadable<Sound> sound(Path file) {
        return add(
                file,
                Sound::read,
                (old, fresh) -> {
                    world.tryResource(Audio.class).ifPresent(audio -> audio.replace(old, fresh));
                    passId(Sound.class, old, fresh);
                });
    }

    /** Watches a file of any other kind. */
    public <T> Reloadable<T> watch(Path file, Loader<T> loader) {
        return add(file, Objects.requireNonNull(loader, "loader"), (_, _) -> {});
    }

    void update(double seconds) {
        CompletableFuture<List<Reloadable<?>>> running = checking;
        if (running != null && running.isDone()) {
            checking = null;
            running.join().forEach(Reloadable::publish);
            watched.removeIf(Reloadable::isClosed);
        }
        sinceCheck += seconds;
        if (checking == null && sinceCheck >= POLL_SECONDS && !watched.isEmpty()) {
            sinceCheck = 0;
            List<Reloadable<?>> all = List.copyOf(watched);
            checking =
                    JobSystem.global()
                            .submit(
                                    () -> {
                                        all.forEach(Reloadable::check);
                                        return all;
                                    });
        }
    }

    private <T> Reloadable<T> add(Path file, Loader<T> loader, BiConsumer<T, T> replace) {
        guard.requireOwner("The asset reloader");
        var asset = new Reloadable<>(file.toAbsolutePath(), loader, replace);
        watched.add(asset);
        return asset;
    }

    private void replaceModel(ObjectModel old, ObjectModel fresh) {
        world.query(VoxelObject.class)
                .forEachChunk(
                        chunk -> {
                            ObjectColumn<VoxelObject> objects = chunk.column(VoxelObject.class);
                            for (int row = 0; row < chunk.count(); row++) {
                                VoxelObject object = objects.get(row);
                                if (object.model().equals(old)) {
                                    int frame = Math.min(object.frame(), fresh.frameCount() - 1);
                                    objects.set(row, new VoxelObject(fresh, frame));
                                }
                            }
                        });
        passId(ObjectModel.class, old, fresh);
    }

    private void replaceRig(Rig old, Rig fresh) {
        for (Entity figure : List.copyOf(world.query(AnimationPlayer.class).entities())) {
            if (world.get(figure, AnimationPlayer.class).rig().equals(old)) {
                fresh.applyTo(world, figure);
            }
        }
        AssetRegistry assets = ComponentRegistry.of(world).assets();
        assets.idOf(Rig.class, old).ifPresent(id -> fresh.register(assets, id));
    }

    private <T> void passId(Class<T> type, T old, T fresh) {
        AssetRegistry assets = ComponentRegistry.of(world).assets();
        assets.idOf(type, old).ifPresent(id -> assets.put(type, id, fresh));
    }
}
