package org.ragnavoxel.reload;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.assets.AssetException;

/**
 * The newest version of an asset that has loaded from its file. Any thread may call it.
 *
 * @param <T> the kind of asset
 */
public final class Reloadable<T> implements Supplier<T>, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(AssetReloader.class.getName());

    /** What tells one version of a file from another; the key does when a copy keeps its time. */
    private record Stamp(FileTime modified, long size, @Nullable Object key) {}

    private static final Stamp MISSING = new Stamp(FileTime.fromMillis(0), -1, null);

    private final Path file;
    private final AssetReloader.Loader<T> loader;
    private final BiConsumer<T, T> replace;
    private final List<Consumer<? super T>> listeners = new CopyOnWriteArrayList<>();
    private volatile T asset;
    private volatile boolean closed;

    // One check at a time uses these.
    private Map<Path, Stamp> seen = Map.of();
    private Map<Path, Stamp> tried;
    private @Nullable T loaded;

    Reloadable(Path file, AssetReloader.Loader<T> loader, BiConsumer<T, T> replace) {
        this.file = file;
        this.loader = loader;
        this.replace = replace;
        tried = Map.of(file, stampOf(file));
        try {
            asset = load();
        } catch (IOException e) {
            throw new AssetException("'%s' did not load: %s".formatted(file, e), e);
        }
    }

    /** Returns the asset as it is now. It changes only as a frame begins. */
    @Override
    public T get() {
        return asset;
    }

    /** Has a listener hear of each new version, on the engine's thread. */
    public Reloadable<T> onReload(Consumer<? super T> listener) {
        listeners.add(Objects.requireNonNull(listener, "listener"));
        return this;
    }

    /** Stops watching the file, and keeps the asset as it is. */
    @Override
    public void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    /**
     * Loads the file, on a worker, if it has changed and then stayed the same since the last call.
     */
    void check() {
        Map<Path, Stamp> before = seen;
        seen = stamps();
        if (seen.equals(tried) || !seen.equals(before)) {
            return;
        }
        tried = seen;
        try {
            T made = load();
            loaded = stamps().equals(tried) ? made : null;
        } catch (IOException | RuntimeException e) {
            LOG.log(
                    Level.WARNING,
                    "'" + file + "' has changed, but its old version stays in use: " + e);
        }
    }

    void publish() {
        T fresh = loaded;
        loaded = null;
        if (fresh != null && !closed) {
            replace.accept(asset, fresh);
            asset = fresh;
            listeners.forEach(listener -> listener.accept(fresh));
        }
    }

    /**
     * Notes each further file as it is before it is read. One that is no longer used stays watched.
     */
    private T load() throws IOException {
        Map<Path, Stamp> used = new ConcurrentHashMap<>(tried);
        tried = used;
        T made = loader.load(file, other -> used.putIfAbsent(other, stampOf(other)));
        return Objects.requireNonNull(made, "the loader's result");
    }

    private Map<Path, Stamp> stamps() {
        return tried.keySet().stream().collect(Collectors.toMap(path -> path, Reloadable::stampOf));
    }

    private static Stamp stampOf(Path file) {
        try {
            var found = Files.readAttributes(file, BasicFileAttributes.class);
            return new Stamp(found.lastModifiedTime(), found.size(), found.fileKey());
        } catch (IOException _) {
            return MISSING;
        }
    }
}
