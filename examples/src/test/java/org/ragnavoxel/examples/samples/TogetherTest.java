package org.ragnavoxel.examples.samples;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.voxel.Palette;

class TogetherTest {
    /** Plays the sample as the host and as a guest, on a free port. */
    static final class Both {
        public static void main(String[] args) {
            try (var host = new Together();
                    var guest = new Together()) {
                host.port = 0;
                host.start();
                NetServer server = host.world().resource(NetServer.class);
                guest.port = server.address().getPort();
                guest.start();
                until(
                        host,
                        guest,
                        () ->
                                guest.world().resource(NetClient.class).state()
                                                == ConnectionState.PLAYING
                                        && guest.world().query(Avatar.class).count() == 2);
                guest.camera().setRotation(Math.PI, 0);
                List.of(host, guest).forEach(player -> player.input().sink().key(Key.E, true));
                until(
                        host,
                        guest,
                        () ->
                                Stream.of(host, guest)
                                        .allMatch(side -> isHole(side, 14) && isHole(side, 18)));
                guest.camera().setRotation(-Math.PI / 2, 0);
                guest.input().sink().key(Key.W, true);
                until(host, guest, () -> server.players().getLast().position().x() > 17.5);
                guest.input().sink().key(Key.W, false);
                until(
                        host,
                        guest,
                        () ->
                                TerrainChecksums.of(host.scene().snapshot())
                                        .mismatches(TerrainChecksums.of(guest.scene().snapshot()))
                                        .isEmpty());
                guest.camera().setRotation(1.2, -0.45);
                guest.step(1 / 60.0);
                guest.awaitSettled();
                guest.frame(1 / 60.0);
                guest.renderer().screenshot(Path.of("guest.png"));
            }
        }

        private static boolean isHole(Together side, int z) {
            return side.scene().voxelAt(64 * 16, 240, 64 * z) == Palette.AIR;
        }

        private static void until(Together host, Together guest, BooleanSupplier condition) {
            long start = System.nanoTime();
            while (!condition.getAsBoolean()) {
                assertTrue(
                        System.nanoTime() - start < 120e9,
                        () -> "" + guest.world().resource(NetClient.class).lastDisconnect());
                host.step(1 / 60.0);
                guest.step(1 / 60.0);
                LockSupport.parkNanos(16_000_000);
            }
        }
    }

    @Test
    void aGuestWalksDigsAndSeesTheHostsWorld(@TempDir Path folder) throws Exception {
        Samples.run(Both.class, folder, "-Dragna.size=160x90");
        BufferedImage picture = ImageIO.read(folder.resolve("guest.png").toFile());

        int[] pixels = picture.getRGB(0, 0, 160, 90, null, 0, 160);
        assertTrue(
                Arrays.stream(pixels)
                                .filter(rgb -> (rgb >> 16 & 0xFF) > 1.5 * (rgb >> 8 & 0xFF))
                                .count()
                        > 100,
                "The coats are red");
        assertTrue(
                Arrays.stream(pixels).filter(rgb -> (rgb >> 8 & 0xFF) > (rgb >> 16 & 0xFF)).count()
                        > 5000,
                "The turf is green");
    }

    @Test
    void itHasAtMostEightyLines() throws IOException {
        assertTrue(
                Files.readAllLines(
                                        Path.of(
                                                "src/main/java/org/ragnavoxel/examples/samples/Together.java"))
                                .size()
                        <= 80);
    }
}
