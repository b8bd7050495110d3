package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.PieceExchange;
import org.ragnavoxel.destruction.internal.PieceExchange.Part;
import org.ragnavoxel.destruction.internal.recipe.MergeRecipe;
import org.ragnavoxel.destruction.internal.recipe.TerrainChunks;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.terrain.ChangeRecipe;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;

/**
 * Tells players of the pieces that come and go, each exchange encoded once for all. One with a
 * recipe for the terrain goes as that change's bytes. The others of a tick go in one frame, which a
 * client gives to one worker. Whoever hears of none gets the pieces as any other entities.
 */
final class ExchangeSender {
    /** A larger recipe is not used, and a frame ends once it is this large. */
    private static final int MOST_BYTES = 4 << 20;

    /** The engine's thread packs the voxels of an undo of up to this many blocks. */
    private static final int MOST_UNDONE_BLOCKS = 1024;

    /** Its version is 0 unless it goes with a change of the terrain. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Unsent(Exchange news, byte[] bytes, long version, Set<Peer> audience) {}

    final MissingShapes missing = new MissingShapes();

    private final ServerSession server;
    private final ServerEntities entities;
    private final Predicate<Entity> isSentByKey;
    private final Queue<Unsent> unsent = new ArrayDeque<>();
    private final Map<Long, Function<ChangeSet, ChangeRecipe>> byVersion = new HashMap<>();

    /** The last argument tells the pieces whose shapes clients keep from those sent as models. */
    ExchangeSender(ServerSession server, ServerEntities entities, Predicate<Entity> isSentByKey) {
        this.isSentByKey = isSentByKey;
        this.server = server;
        this.entities = entities;
    }

    /** Hears of an exchange while the old entities still exist. */
    void heard(PieceExchange exchange) {
        if (server.peers().isEmpty()
                || Math.max(exchange.left().size(), exchange.came().size()) > Wire.MOST_ITEMS) {
            return;
        }
        byte[] recipe = exchange.recipe();
        if (recipe == null || recipe.length > MOST_BYTES) {
            swap(exchange);
        } else if (!exchange.withTerrain()) {
            split(exchange, recipe);
        } else {
            byVersion.put(
                    exchange.version(),
                    exchange.left().isEmpty()
                            ? breakOff(exchange, recipe)
                            : merge(exchange, recipe));
        }
    }

    /** Sends what came before a change of the terrain, and returns that change's recipe, if any. */
    @Nullable ChangeRecipe encode(ChangeSet changes) {
        flushBefore(changes.version());
        Unsent next = unsent.peek();
        if (next != null
                && next.version == changes.version()
                && next.news instanceof Exchange.Swap swap) {
            return undo(changes, swap, next.audience);
        }
        Function<ChangeSet, ChangeRecipe> recipe = byVersion.remove(changes.version());
        return recipe == null ? null : recipe.apply(changes);
    }

    void flush() {
        flushBefore(Long.MAX_VALUE);
        byVersion.clear();
    }

    private Function<ChangeSet, ChangeRecipe> breakOff(PieceExchange exchange, byte[] recipe) {
        List<Part> came = exchange.came();
        byte[] bytes = terrainBytesOf(new Exchange.BreakOff(authorOf(came), refsOf(came), recipe));
        return changes ->
                new ChangeRecipe() {
                    @Override
                    public byte[] bytes() {
                        return bytes;
                    }

                    @Override
                    public Collection<ChunkCoord> alsoReads() {
                        return readWith(changes, Set.of());
                    }

                    @Override
                    public void sent(Peer peer) {
                        came.forEach(part -> entities.introduce(peer, part.entity()));
                    }
                };
    }

    private Function<ChangeSet, ChangeRecipe> merge(PieceExchange exchange, byte[] recipe) {
        byte[] bytes = terrainBytesOf(new Exchange.Merge(refsOf(exchange.left()), recipe));
        Set<ChunkCoord> chunks = new HashSet<>();
        exchange.left()
                .forEach(
                        part ->
                                chunks.addAll(
                                        MergeRecipe.chunksAround(
                                                part.pieceShape(), part.fitted().position())));
        Set<Peer> haveAll = watchersOf(exchange.left());
        for (Part part : exchange.left()) {
            Entity piece = part.entity();
            boolean byKey = isSentByKey.test(piece);
            haveAll.removeIf(peer -> !byKey || !entities.knows(peer, piece));
            haveAll.removeAll(missing.of(piece));
        }
        return changes ->
                new ChangeRecipe() {
                    @Override
                    public byte[] bytes() {
                        return bytes;
                    }

                    @Override
                    public Collection<ChunkCoord> alsoReads() {
                        return readWith(changes, chunks);
                    }

                    @Override
                    public boolean suits(Peer peer) {
                        return haveAll.contains(peer);
                    }
                };
    }

    /** The terrain's own bytes would come later than the pieces, since a worker makes them. */
    private @Nullable ChangeRecipe undo(ChangeSet changes, Exchange.Swap swap, Set<Peer> untold) {
        if (changes.chunks().stream().mapToInt(chunk -> chunk.blocks().size()).sum()
                > MOST_UNDONE_BLOCKS) {
            return null;
        }
        byte[] bytes = terrainBytesOf(new Exchange.Undo(swap, changes.toBytes()));
        return new ChangeRecipe() {
            @Override
            public byte[] bytes() {
                return bytes;
            }

            @Override
            public boolean suits(Peer peer) {
                return untold.contains(peer) && bytes.length <= MOST_BYTES;
            }

            @Override
            public void sent(Peer peer) {
                untold.remove(peer);
            }
        };
    }

    private void split(PieceExchange exchange, byte[] recipe) {
        Part parent = exchange.left().getFirst();
        List<Part> came = debrisAmong(exchange.came());
        Set<Peer> audience = watchersOf(exchange.left());
        for (Peer peer : List.copyOf(missing.of(parent.entity()))) {
            came.forEach(part -> missing.add(peer, part.entity()));
        }
        add(
                new Exchange.Split(parent.entity().bits(), authorOf(came), refsOf(came), recipe),
                exchange,
                audience);
        for (Part part : exchange.came()) {
            if (part.isObject()) {
                exchange.afterwards().add(() -> entities.modelSent(part.entity()));
            }
        }
    }

    /** The model and the body of an object go as any others that change. */
    private void swap(PieceExchange exchange) {
        List<Part> left = debrisAmong(exchange.left());
        List<Part> came = debrisAmong(exchange.came());
        Set<Peer> audience = watchersOf(exchange.left());
        if (exchange.left().isEmpty() && !came.isEmpty()) {
            audience.addAll(entities.wanting(came.getFirst().placed().position()));
        }
        List<Exchange.Spawn> spawns = new ArrayList<>();
        for (Part part : came) {
            var look = new Exchange.Look(part.pieceShape().key(), part.traits());
            spawns.add(new Exchange.Spawn(part.entity().bits(), look, part.placed()));
            audience.forEach(peer -> missing.add(peer, part.entity()));
        }
        add(new Exchange.Swap(refsOf(left), spawns, exchange.withTerrain()), exchange, audience);
        for (Part part : exchange.came()) {
            if (part.isObject()) {
                exchange.afterwards().add(() -> entities.resendModel(part.entity()));
            }
        }
    }

    /** Tells one player anew of pieces whose entities it has. */
    void describe(Peer peer, List<Exchange.Spawn> spawns) {
        spawns.forEach(spawn -> missing.add(peer, Entity.ofBits(spawn.id())));
        var news = new Exchange.Swap(List.of(), spawns, false);
        unsent.add(new Unsent(news, bytesOf(news), 0, Set.of(peer)));
    }

    private void add(Exchange news, PieceExchange exchange, Set<Peer> audience) {
        if (audience.isEmpty()) {
            return;
        }
        unsent.add(new Unsent(news, bytesOf(news), exchange.version(), audience));
        for (Part part : debrisAmong(exchange.came())) {
            exchange.afterwards()
                    .add(() -> audience.forEach(peer -> entities.introduce(peer, part.entity())));
        }
    }

    private void flushBefore(long version) {
        Map<Peer, ByteWriter> frames = new HashMap<>();
        while (!unsent.isEmpty() && unsent.element().version < version) {
            Unsent next = unsent.remove();
            for (Peer peer : next.audience) {
                ByteWriter frame =
                        frames.computeIfAbsent(peer, _ -> Wire.frame(Wire.Down.EXCHANGES));
                if (frame.raw(next.bytes).size() > MOST_BYTES) {
                    send(peer, frame);
                    frames.remove(peer);
                }
            }
        }
        frames.forEach(ExchangeSender::send);
    }

    private Set<Peer> watchersOf(List<Part> parts) {
        Set<Peer> watchers = new LinkedHashSet<>();
        parts.forEach(part -> watchers.addAll(entities.watchers(part.entity())));
        return watchers;
    }

    private static void send(Peer peer, ByteWriter frame) {
        if (peer.isConnected()) {
            peer.connection().send(Lane.WORLD, Channel.DESTRUCTION, frame);
        }
    }

    /** Recipes read whole blocks, and one of large cubes spans several chunks. */
    private static Set<ChunkCoord> readWith(ChangeSet changes, Set<ChunkCoord> others) {
        List<ChunkCoord> changed = changes.chunks().stream().map(ChunkChange::coord).toList();
        int level = changes.chunks().getFirst().after().voxels().region().level();
        Set<ChunkCoord> read = TerrainChunks.inWholeBlocks(changed, level);
        read.addAll(TerrainChunks.inWholeBlocks(others, level));
        changed.forEach(read::remove);
        return read;
    }

    private static List<Part> debrisAmong(List<Part> parts) {
        return parts.stream().filter(part -> !part.isObject()).toList();
    }

    private static List<Exchange.Ref> refsOf(List<Part> parts) {
        return parts.stream()
                .map(part -> new Exchange.Ref(part.entity().bits(), part.pieceShape().key()))
                .toList();
    }

    /** The pieces of one cut have one author. */
    private static Author authorOf(List<Part> came) {
        return came.isEmpty() ? Author.GAME : came.getFirst().traits().author();
    }

    /** The terrain's decoders are told of no tick. */
    private byte[] terrainBytesOf(Exchange exchange) {
        return exchange.write(new ByteWriter().unsigned(server.tick())).toArray();
    }

    private static byte[] bytesOf(Exchange exchange) {
        return exchange.write(new ByteWriter()).toArray();
    }
}
