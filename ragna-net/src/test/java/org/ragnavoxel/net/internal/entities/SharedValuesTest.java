package org.ragnavoxel.net.internal.entities;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.testing.Playground.replica;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.objects.Transform;

class SharedValuesTest {
    /** Stands in for a model, which would be dearer to make at these sizes. */
    public static final class Picture {
        final byte[] bytes;

        Picture(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    public record Album(List<Picture> pictures) {}

    private static final NetProtocol PROTOCOL =
            NetProtocol.builder("album", "1")
                    .component("game:album", Album.class)
                    .component("game:health", Playground.Health.class)
                    .build();

    @Test
    void largeModelsHoldUpNoChangeAndComeAgainOnceForgotten() {
        try (NetRig rig =
                NetRig.builder()
                        .protocol(PROTOCOL)
                        .onEach(
                                engine ->
                                        ComponentRegistry.of(engine.world())
                                                .sharedCodec(
                                                        Picture.class,
                                                        byte[].class,
                                                        picture -> picture.bytes,
                                                        Picture::new))
                        .start()) {
            World world = rig.server().world();
            Entity clock = world.create(Transform.at(20, 0, 0), new Playground.Health(0));
            Engine client = rig.join();
            var album = new Album(List.of(picture(1), picture(2), picture(3)));
            Entity shelf = world.create(Transform.at(1, 0, 0), album);
            int ticks = 0;
            while (replica(client, shelf) == null) {
                world.set(clock, new Playground.Health(++ticks));
                rig.step();
                assertEquals(
                        ticks,
                        client.world()
                                .get(replica(client, clock), Playground.Health.class)
                                .points(),
                        3);
            }
            assertTrue(ticks > 15);
            assertEquals(72, megabytesSent(rig, client));

            for (int which : new int[] {2, 0}) {
                world.set(clock, new Playground.Health(-which));
                rig.run(0.1);
                Entity frame =
                        world.create(
                                Transform.at(1, 0, 0),
                                new Album(List.of(album.pictures.get(which))));
                rig.until(() -> replica(client, frame) != null);
                assertEquals(
                        which + 1,
                        client.world()
                                .get(replica(client, frame), Album.class)
                                .pictures
                                .getFirst()
                                .bytes[0]);
                assertEquals(which == 2 ? 72 : 96, megabytesSent(rig, client));
            }
        }
    }

    private static long megabytesSent(NetRig rig, Engine client) {
        return rig.peer(client).connection().bytesWritten(Channel.ENTITIES) >> 20;
    }

    private static Picture picture(int mark) {
        byte[] bytes = new byte[24 << 20];
        bytes[0] = (byte) mark;
        return new Picture(bytes);
    }
}
