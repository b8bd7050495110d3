package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;

import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.section.ParticlePages;
import org.ragnavoxel.vulkan.internal.section.ParticleTables;

/**
 * Moves and lights the particles, sorts those in view from near to far, and notes which rows and
 * columns of tiles each one covers. {@link TranslucentPass} then draws them. With no particles it
 * runs nothing, and its buffers grow with the most that there have been.
 */
public final class ParticlePass implements Pass {
    public static final int PLACES = ParticlePages.PLACES;

    /** Of depth, for the counting sort. */
    public static final int BUCKETS = 8192;

    /** The edge of a tile, in pixels. */
    public static final int TILE = 16;

    /** How many sorted particles a work group looks through at once. */
    public static final int BATCH = 128 * WorkGroup.WIDTH * WorkGroup.HEIGHT;

    // The sort's stages.
    public static final int SUM = 0;
    public static final int SCATTER = 1;
    public static final int RANK = 2;

    private static final int STATE_BYTES = 64;
    private static final int SPRITE_BYTES = 32;
    private static final int KEY_BYTES = 8;
    private static final int HEADER_BYTES = 96;

    private final PassSetup setup;
    private final ParticlePages pages = new ParticlePages();
    private final ParticleTables tables;
    private final Shader move;
    private final Shader sort;
    private final GpuBuffer header;
    private final GrowingBuffer scratch;
    private final ByteBuffer bytes = BufferUtils.createByteBuffer(HEADER_BYTES);
    private GpuBuffer states;

    ParticlePass(PassSetup setup) {
        this.setup = setup;
        tables = new ParticleTables(setup.scope(), setup.gpu(), setup.submissions(), pages);
        move = setup.occasionalShader("particle_move");
        sort = setup.occasionalShader("particle_sort");
        int uniform = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
        header = setup.scope().own(GpuBuffer.onDevice(setup.gpu(), HEADER_BYTES, uniform));
        scratch = setup.scope().own(new GrowingBuffer(setup.gpu(), setup.submissions(), 16));
        states = storage(PLACES * STATE_BYTES);
        setup.scope().onClose(() -> states.close());
        setup.bind("PARTICLES", () -> header);
    }

    ParticlePages pages() {
        return pages;
    }

    /** Returns whether this frame has any. */
    boolean hasParticles() {
        return tables.pageCount() > 0;
    }

    @Override
    public void listUploads(Frame frame, CopyList copies) {
        tables.list(copies);
        long needed = (long) tables.places() * STATE_BYTES;
        if (needed > states.size()) {
            GpuBuffer larger = storage(2 * Long.highestOneBit(needed - 1));
            copies.add(states, 0, larger, 0, states.size());
            setup.submissions().retire(states);
            states = larger;
        }
    }

    /** Shares the scratch buffer out, and fills {@code Particles} in particles.glsl. */
    @Override
    public void prepare(Frame frame) {
        if (!hasParticles()) {
            return;
        }
        long places = (long) tables.pageCount() * PLACES;
        int columns = Math.ceilDiv(frame.width(), TILE);
        int lines = columns + Math.ceilDiv(frame.height(), TILE);
        int maskWords = (int) Math.ceilDiv(places, BATCH) * (BATCH / Integer.SIZE);
        long batches = (long) lines * maskWords * Integer.BYTES;
        long buckets = batches + (long) lines * Integer.BYTES;
        long sprites = (buckets + (BUCKETS + 1) * Integer.BYTES + 15) & -16;
        long sorted = sprites + places * SPRITE_BYTES;
        long keys = sorted + places * SPRITE_BYTES;
        scratch.reserve(keys + places * KEY_BYTES);
        long base = scratch.current().address();
        bytes.clear().putLong(states.address()).putLong(tables.pages().address());
        bytes.putLong(tables.effects().address()).putLong(tables.births().address());
        bytes.putLong(base).putLong(base + batches).putLong(base + buckets);
        bytes.putLong(base + sprites).putLong(base + sorted).putLong(base + keys);
        bytes.putInt(columns).putInt(maskWords).putFloat((float) tables.seconds());
        vkCmdUpdateBuffer(frame.commands().buffer(), header.handle(), 0, bytes.flip());
        vkCmdFillBuffer(frame.commands().buffer(), scratch.current().handle(), 0, sprites, 0);
    }

    @Override
    public void record(Frame frame) {
        if (hasParticles()) {
            frame.groups(move, tables.pageCount(), 1);
            frame.with(SUM, 0, 0).groups(sort, 1, 1);
            frame.with(SCATTER, 0, 0).groups(sort, tables.pageCount(), 1);
            frame.with(RANK, 0, 0).groups(sort, tables.pageCount(), 1);
        }
    }

    private GpuBuffer storage(long size) {
        return GpuBuffer.onDevice(setup.gpu(), size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    }
}
