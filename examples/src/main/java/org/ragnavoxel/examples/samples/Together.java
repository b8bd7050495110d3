package org.ragnavoxel.examples.samples;

import java.io.UncheckedIOException;
import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.app.ThirdPersonCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Start it twice: the first hosts, the next joins. W walks, E digs, the right button turns. */
public class Together extends Application {
    static final NetProtocol GAME = NetProtocol.builder("together", "1").build();
    static final Palette PALETTE =
            Palette.of(Material.of("turf", 0x5A8A32), Material.of("coat", 0xC02820));
    int port = ServerSettings.DEFAULT_PORT;

    Together() {
        var both = new Plugin[] {new ServerPlugin(GAME), new ClientPlugin(GAME)};
        super(ApplicationSettings.builder().plugins(all -> all.with(both)).build());
    }

    @Override
    protected void onStart() {
        show(new VoxelScene(PALETTE, 2, 1, 2));
        LocalPlayer local = world().resource(LocalPlayer.class);
        fixedSystems().add("play", Stage.UPDATE, (_, _) -> local.avatar().ifPresent(this::play));
        try {
            var server = ServerSettings.builder().port(port).temporary().host("Host");
            world().resource(NetServer.class).listen(server.build());
        } catch (UncheckedIOException portIsTaken) {
            var client = ClientSettings.builder("127.0.0.1:" + port, "Guest " + System.nanoTime());
            world().resource(NetClient.class).connect(client.temporary().build());
            return;
        }
        scene().stamp(Primitive.box(new Vector3d(16, 2, 16), new Vector3d(32, 4, 32), 1));
        var coat = Primitive.capsule(new Vector3d(0, 0.3, 0), new Vector3d(0, 1.5, 0), 0.3, 2);
        var look = VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(coat)));
        var start = Transform.at(16, 4, 16);
        Avatars avatars = world().resource(Avatars.class);
        avatars.spawnWith(_ -> world().create(start, look, CharacterController.person()));
    }

    /** The single-player game. On a client, its calls are predicted and sent to the host. */
    private void play(Entity me) {
        world().add(me, ThirdPersonCamera.orbiting(5, 1.8));
        input().setMouseCaptured(input().held(MouseButton.RIGHT));
        var ahead = new Vector3d(0, 0, -2).rotateY(camera().yaw());
        if (input().pressed(Key.E)) {
            Vector3d place = world().get(me, Transform.class).position().add(ahead);
            scene().stamp(Primitive.sphere(place, 0.7, Palette.AIR));
        }
        world().get(me, CharacterController.class).move(ahead.mul(input().held(Key.W) ? 2 : 0));
    }

    public static void main(String[] args) {
        new Together().run();
    }
}
