package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.AssetRegistry;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.reload.AssetReloader;
import org.ragnavoxel.reload.Reloadable;
import org.ragnavoxel.voxel.assets.AssetException;

class ReloadTest {
    private final RecordingApplication app =
            new RecordingApplication(
                    ApplicationSettings.builder().headless(true).build(), Map.of());
    private final Logger log = Logger.getLogger(AssetReloader.class.getName());
    private final List<String> logged = new CopyOnWriteArrayList<>();
    private AssetReloader reloader;

    @TempDir Path folder;

    @BeforeEach
    void start() {
        log.setFilter(line -> !logged.add(line.getMessage()));
        app.start();
        reloader = app.world().resource(AssetReloader.class);
    }

    @AfterEach
    void close() {
        app.close();
        log.setFilter(null);
    }

    @Test
    void anImageFollowsItsFileAndOutlivesABrokenOrMissingOne() throws IOException {
        Path file = Files.write(folder.resolve("a.png"), png(1));
        List<Integer> heard = new ArrayList<>();
        Reloadable<OverlayImage> image =
                reloader.image(file).onReload(each -> heard.add(each.width()));
        Files.write(file, Arrays.copyOf(png(20), 50));
        runUntil(() -> logged.size() == 1);
        Files.delete(file);
        runUntil(() -> logged.size() == 2);
        assertTrue(
                logged.get(0).contains("cut short") && logged.get(1).contains("no such file"),
                logged::toString);
        assertEquals(1, image.get().width());

        // As most editors save.
        Files.move(
                Files.write(folder.resolve("draft"), png(30)),
                file,
                StandardCopyOption.ATOMIC_MOVE);
        runUntil(() -> image.get().width() == 30);
        assertEquals(List.of(30), heard);
        assertEquals(2, logged.size());

        Reloadable<OverlayImage> other = reloader.image(file);
        image.close();
        Files.write(file, png(900));
        runUntil(() -> other.get().width() == 900);
        assertEquals(30, image.get().width());
        assertThrows(AssetException.class, () -> reloader.model(folder.resolve("none.vox")));
    }

    @Test
    void objectsAndTheAssetIdFollowAModel() throws IOException {
        Path file = Files.write(folder.resolve("a.vox"), vox(3));
        Reloadable<ObjectModel> model = reloader.model(file);
        AssetRegistry assets = ComponentRegistry.of(app.world()).assets();
        Entity crate =
                app.world()
                        .create(
                                Transform.at(0, 0, -2),
                                new VoxelObject(assets.put("crate", model.get()), 2));
        Files.write(file, vox(2));
        runUntil(() -> model.get().frameCount() == 2);
        assertEquals(new VoxelObject(model.get(), 1), app.world().get(crate, VoxelObject.class));
        assertSame(model.get(), assets.get(ObjectModel.class, "crate"));
    }

    @Test
    void aVoiceFollowsASound() throws IOException {
        Path file = Files.write(folder.resolve("a.wav"), wav(100));
        Reloadable<Sound> sound = reloader.sound(file);
        Voice voice = app.audio().play(sound.get()).setPaused(true);
        Files.write(file, wav(1));
        runUntil(() -> sound.get().seconds() == 1);
        voice.setPaused(false);
        app.step(1.1);
        assertFalse(voice.isPlaying());
    }

    private void runUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertFalse(Thread.interrupted());
            app.step(0.05);
            app.backend.log.clear();
            LockSupport.parkNanos(100_000);
        }
    }

    private static byte[] png(int width) {
        return Image.of(width, 1, new int[width]).toPng();
    }

    private static byte[] wav(int seconds) {
        ByteBuffer out = ByteBuffer.allocate(44 + 1000 * seconds).order(ByteOrder.LITTLE_ENDIAN);
        put(out, "RIFF\0\0\0\0WAVEfmt ", 16, 0x10001, 1000, 1000, 0x80001);
        return put(out, "data", 1000 * seconds).array();
    }

    private static byte[] vox(int frames) {
        ByteBuffer out = ByteBuffer.allocate(36 + 44 * frames).order(ByteOrder.LITTLE_ENDIAN);
        put(put(put(out, "VOX ", 150), "MAIN", 0, 16 + 44 * frames), "PACK", 4, 0, frames);
        for (int i = 0; i < frames; i++) {
            put(put(out, "SIZE", 12, 0, 1, 1, 1), "XYZI", 8, 0, 1, 1 << 24);
        }
        return out.array();
    }

    private static ByteBuffer put(ByteBuffer out, String text, int... words) {
        out.put(text.getBytes(StandardCharsets.US_ASCII));
        Arrays.stream(words).forEach(out::putInt);
        return out;
    }
}
