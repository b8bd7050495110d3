package org.ragnavoxel.ecs.data;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/**
 * The ids of things that components share and do not own, such as models and sounds. An asset is
 * stored as its id, and a copy of a component refers to the same one. A class must be known here
 * before a component that holds it is registered. Any thread may call it.
 */
public final class AssetRegistry {
    private final CodecTable codecs;

    AssetRegistry(CodecTable codecs) {
        this.codecs = codecs;
    }

    /**
     * Makes a class one of assets, which {@code put} and {@link #loader} do as well.
     *
     * @param type the class or interface, as fields declare it
     */
    public void declare(Class<?> type) {
        var _ = codecs.shared(type);
    }

    /**
     * Gives an asset an id within its own class. Stored data gets this one in place of an earlier
     * asset of that id.
     *
     * @param <T> its class
     * @param id a name that stays the same in later versions of the game
     * @param asset the asset
     * @return the asset
     */
    @SuppressWarnings("CanIgnoreReturnValueSuggester")
    public <T> T put(String id, T asset) {
        codecs.shared(ComponentType.keyOf(Objects.requireNonNull(asset, "asset")))
                .put(Objects.requireNonNull(id, "id"), asset);
        return asset;
    }

    /**
     * Gives an asset an id within a class or an interface.
     *
     * @param <T> that type
     * @param type that type, as fields declare it
     * @param id a name that stays the same in later versions of the game
     * @param asset the asset
     */
    public <T> void put(Class<T> type, String id, T asset) {
        codecs.shared(type)
                .put(Objects.requireNonNull(id, "id"), Objects.requireNonNull(asset, "asset"));
    }

    /**
     * Sets what makes the asset of an id that is not known yet. It runs on the thread that asks,
     * and ids come from stored data, so check one before using it as a path.
     *
     * @param <T> the class of asset
     * @param type that class
     * @param loader gives the asset, which is then kept, or null if there is none
     */
    public <T> void loader(Class<T> type, Function<String, @Nullable T> loader) {
        codecs.shared(type).loader = Objects.requireNonNull(loader, "loader");
    }

    /**
     * {@return the asset of an id, from the loader if need be}
     *
     * @param <T> the class of asset
     * @param type that class
     * @param id its id
     * @throws NoSuchElementException if there is none
     */
    public <T> T get(Class<T> type, String id) {
        SharedCodec codec = codecs.findShared(type);
        Object asset = codec == null ? null : codec.find(id);
        if (asset == null) {
            throw new NoSuchElementException(
                    "No %s has the asset id \"%s\"".formatted(type.getName(), id));
        }
        return type.cast(asset);
    }

    /**
     * {@return an asset's id, if it has one}
     *
     * @param <T> the class of asset
     * @param type that class
     * @param asset the very instance
     */
    public <T> Optional<String> idOf(Class<T> type, T asset) {
        SharedCodec codec = codecs.findShared(type);
        return Optional.ofNullable(codec == null ? null : codec.idOf(asset));
    }
}
