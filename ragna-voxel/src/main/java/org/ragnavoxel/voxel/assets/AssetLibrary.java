package org.ragnavoxel.voxel.assets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;

/**
 * Models by name, loaded on a job system. Any thread may call any method, a job too, and there is
 * nothing to close. A load that failed throws {@link AssetException} wherever its model is asked
 * for, until the name is loaded again or removed.
 */
public final class AssetLibrary {
    private final JobSystem jobs;
    private final SortedMap<String, Load> loads = new TreeMap<>();

    /** Makes an empty library that loads on the shared job system. */
    public AssetLibrary() {
        this(JobSystem.global());
    }

    /** Makes an empty library that loads on the given job system. */
    public AssetLibrary(JobSystem jobs) {
        this.jobs = Objects.requireNonNull(jobs, "jobs");
    }

    /** Starts to load a file that {@link ModelFiles} reads, under a name that is not in use. */
    public CompletableFuture<Model> load(String name, Path file) {
        Objects.requireNonNull(file, "file");
        return load(name, () -> ModelFiles.read(file, _ -> {}));
    }

    /** Starts to load a MagicaVoxel file that {@link Class#getResourceAsStream} finds. */
    public CompletableFuture<Model> load(String name, Class<?> owner, String resource) {
        Objects.requireNonNull(owner, "owner");
        Objects.requireNonNull(resource, "resource");
        return load(name, () -> readResource(owner, resource));
    }

    /** Starts to make a model in any other way, such as by changing one that it reads. */
    public synchronized CompletableFuture<Model> load(String name, Callable<Model> loader) {
        Objects.requireNonNull(loader, "loader");
        requireFree(name);
        var load =
                new Load(name, () -> Objects.requireNonNull(loader.call(), "the loader's result"));
        var _ = jobs.submit(load);
        loads.put(name, load);
        return load.future();
    }

    /** Adds a model that is already at hand, under a name that is not in use. */
    public synchronized void add(String name, Model model) {
        Objects.requireNonNull(model, "model");
        requireFree(name);
        var load = new Load(name, () -> model);
        load.run();
        loads.put(name, load);
    }

    /** Frees a name, and returns whether it was in use. Those who hold its model may keep it. */
    public synchronized boolean remove(String name) {
        return loads.remove(name) != null;
    }

    /** Returns the names in use, sorted. */
    public synchronized List<String> names() {
        return List.copyOf(loads.keySet());
    }

    /** Returns a model without waiting: empty while it loads. An unknown name throws. */
    public Optional<Model> poll(String name) {
        Load load = named(name);
        return load.isDone() ? Optional.of(load.await()) : Optional.empty();
    }

    /** Returns a model once it has loaded. An unknown name throws. */
    public Model await(String name) {
        return named(name).await();
    }

    /**
     * Waits for every model, and returns a world's palette with their materials added as {@link
     * Model#addMaterialsTo} does. They come in the order of the names, however the loads finish.
     */
    public Palette awaitPalette(Palette world) {
        Palette palette = world;
        for (Load load : allLoads()) {
            palette = load.await().addMaterialsTo(palette);
        }
        return palette;
    }

    private synchronized List<Load> allLoads() {
        return List.copyOf(loads.values());
    }

    private synchronized Load named(String name) {
        Load load = loads.get(name);
        if (load == null) {
            throw new IllegalArgumentException(
                    "The library has no model named '%s'; it has %.200s"
                            .formatted(name, loads.keySet()));
        }
        return load;
    }

    private void requireFree(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A model needs a name that is not blank");
        }
        Load earlier = loads.get(name);
        if (earlier != null && !earlier.hasFailed()) {
            throw new IllegalArgumentException(
                    "The library already has a model named '%s'; remove it first".formatted(name));
        }
    }

    private static Model readResource(Class<?> owner, String resource) throws IOException {
        try (InputStream in = owner.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IOException("there is none, or its module does not open its package");
            }
            return VoxFile.read(in);
        } catch (IOException e) {
            throw new IOException(
                    "Cannot read the resource %s of %s: %s"
                            .formatted(resource, owner.getName(), e.getMessage()),
                    e);
        }
    }
}
