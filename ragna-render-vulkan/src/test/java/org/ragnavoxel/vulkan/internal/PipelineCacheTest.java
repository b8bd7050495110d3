package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.system.MemoryUtil.*;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.ragnavoxel.vulkan.internal.MadeUpDevice.MIB;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.vulkan.VkPipelineCacheCreateInfo;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.core.internal.os.UserFolders;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.Interceptor.Call;
import org.ragnavoxel.vulkan.internal.device.CacheFile;

/** A made-up driver whose cache is Vulkan's header and some bytes, as a software one has none. */
class PipelineCacheTest {
    private static final int HEADER = 32;
    private static final int BYTES = 1000;

    @TempDir Path cache;
    private String usualCache;
    private MadeUpDevice device;
    private volatile long given;
    private volatile boolean bypassed;

    @BeforeEach
    void open() {
        device =
                new MadeUpDevice(VK_PHYSICAL_DEVICE_TYPE_CPU, 1024 * MIB, 1024 * MIB)
                        .withoutPixels();
        device.calls.on("vkGetPipelineCacheData", PipelineCacheTest::describeCache);
        device.calls.on(
                "vkCreatePipelineCache",
                call -> {
                    given = VkPipelineCacheCreateInfo.create(call.get(1)).initialDataSize();
                    memPutAddress(call.get(1) + VkPipelineCacheCreateInfo.INITIALDATASIZE, 0);
                    return call.proceed();
                });
        device.calls.on(
                "vkCreateComputePipelines",
                call -> {
                    bypassed = bypassed || call.get(1) == 0;
                    return call.proceed();
                });
        usualCache = System.setProperty(UserFolders.CACHE_PROPERTY, cache.toString());
    }

    @AfterEach
    void close() {
        System.getProperties().compute(UserFolders.CACHE_PROPERTY, (_, _) -> usualCache);
        device.close();
    }

    @Test
    void theDriverGetsBackOnlyWhatItSavedAndWhole() throws IOException {
        assertEquals(0, run(true));
        assertFalse(bypassed);
        assertEquals(BYTES, run(false));

        List<Path> files = Disk.entries(cache.resolve("renderer"));
        assertEquals(1, files.size());
        byte[] whole = Files.readAllBytes(files.getFirst());
        byte[] flipped = whole.clone();
        flipped[BYTES / 2] ^= 1;
        for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, BYTES / 2), new byte[0])) {
            Files.write(files.getFirst(), damaged);
            assertEquals(0, run(false));
        }
        assertEquals(0, run(true));
        assertArrayEquals(whole, Files.readAllBytes(files.getFirst()));

        device.withProperties(other -> other.pipelineCacheUUID().putInt(0, 0x12345678));
        assertEquals(0, run(false));
    }

    @Test
    void aCacheThatCannotBeWrittenIsDoneWithout() throws IOException {
        Files.createFile(cache.resolve("renderer"));
        assertEquals(0, run(true));
    }

    @Test
    void writersThatShareNoLockLeaveEveryReaderAWholeFile() throws IOException {
        new CacheFile("shared").write(new byte[50_000]);
        Path old = Files.createFile(cache.resolve("renderer/of-an-old-driver"));
        Files.setLastModifiedTime(old, FileTime.fromMillis(1));
        IntStream.rangeClosed(1, 3)
                .mapToObj(
                        writer ->
                                CompletableFuture.runAsync(
                                        () -> writeAndRead(writer), Thread.ofPlatform()::start))
                .toList()
                .forEach(CompletableFuture::join);
        assertEquals(List.of("shared"), Disk.names(cache.resolve("renderer")));
    }

    private static void writeAndRead(int writer) {
        var file = new CacheFile("shared");
        for (int turn = 0; turn < 20; turn++) {
            file.write(new byte[writer * 50_000]);
            int length = file.read().length;
            assertTrue(length > 0 && length % 50_000 == 0, length + " bytes");
        }
    }

    /** Returns how many bytes the driver was given to start with. */
    private long run(boolean draw) {
        try (var stage = new Stage(Quality.LOW)) {
            if (draw) {
                stage.draw();
            }
        }
        return given;
    }

    private static long describeCache(Call call) {
        if (call.get(3) != 0) {
            memPutAddress(call.get(2), HEADER);
            call.proceed();
            ByteBuffer rest = memByteBuffer(call.get(3) + HEADER, BYTES - HEADER);
            memSet(rest, 7);
        }
        memPutAddress(call.get(2), BYTES);
        return 0;
    }
}
