package org.ragnavoxel.net.internal.destruction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.destruction.Yard.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ClientDamage;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.DamageRefusal.Why;
import org.ragnavoxel.net.DamageRequest;
import org.ragnavoxel.net.DamageRules;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.ServerDamage;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.physics.Blast;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Edit;

final class DamageTest {
    @Test
    void aClientsDamageIsDoneInItsNameHeardByOthersAndUndoneByIt() {
        try (var yard = new Yard()) {
            yard.wall();
            Engine client = yard.rig.join();
            Engine other = yard.rig.join();
            List<BreakEvent> told = new ArrayList<>();
            List<BreakEvent> heard = new ArrayList<>();
            var _ = Destruction.of(yard.physics).onBreak(told::add);
            var _ = Destruction.of(other.resource(Physics.class)).onBreak(heard::add);

            Yard.terrainOf(client).checkpoint();
            Destruction.of(client.resource(Physics.class))
                    .damage(Damage.sphere(at(8, 2.7, 8), 0.4, Damage.HAMMER).by(new Author(7)));
            yard.rig.until(() -> !heard.isEmpty());
            Author author = yard.rig.peer(client).author();
            assertEquals(
                    author,
                    yard.world.get(Yard.debrisOf(yard.server).getFirst(), Debris.class).author());
            BreakEvent first = heard.getFirst();
            assertEquals(DestructionCauses.DAMAGE, first.cause());
            assertEquals(author, first.author());
            assertEquals(Optional.empty(), first.entity());
            assertEquals(Yard.PALETTE.material(Yard.WOOD), first.material());
            assertEquals(told.getFirst().cubicMetres(), first.cubicMetres(), 1e-6);
            assertEquals(0, told.getFirst().point().distance(first.point()), 0.02);
            yard.awaitSame(other);

            var _ = Yard.terrainOf(client).undo();
            yard.rig.until(() -> Yard.debrisOf(yard.server).isEmpty());
            yard.awaitSame(client);
            yard.awaitSame(other);
            assertEquals(Yard.WOOD, Yard.terrainOf(other).voxelAt(512, 172, 512));
        }
    }

    @Test
    void theLastDamageOfAPlayerWhoQuitsIsDoneEvenBehindAnUndo() {
        try (var yard = new Yard()) {
            yard.wall();
            Engine client = yard.rig.join();
            List<Disconnect.Reason> left = new ArrayList<>();
            var _ = yard.rig.serverSession().onLeave((_, why) -> left.add(why.reason()));
            Destruction destruction = Destruction.of(client.resource(Physics.class));
            destruction.damage(Damage.sphere(at(7.5, 2.7, 8), 0.1, Damage.HAMMER));
            var _ = Yard.terrainOf(client).redo();
            destruction.damage(Damage.sphere(at(8.5, 2.7, 8), 0.1, Damage.HAMMER));
            NetRig.session(client).disconnect();
            yard.rig.until(() -> !left.isEmpty());
            assertEquals(List.of(Disconnect.Reason.LEFT), left);
            yard.server.awaitSettled();
            assertEquals(Palette.AIR, Yard.terrainOf(yard.server).voxelAt(480, 172, 512));
            assertEquals(Palette.AIR, Yard.terrainOf(yard.server).voxelAt(544, 172, 512));
        }
    }

    @Test
    void aServerThatIsFarBehindRefusesOnlyThoseWhoseDamageWaits() {
        try (var yard = new Yard()) {
            yard.wall();
            Engine heavy = yard.rig.join();
            Engine other = yard.rig.join();
            List<Enum<?>> refused = new ArrayList<>();
            for (Engine client : List.of(heavy, other)) {
                var _ = client.resource(ClientDamage.class).onRefusal(no -> refused.add(no.why()));
                var _ = client.resource(ClientTerrain.class).onRefusal(refused::add);
            }
            digAndStrike(heavy, 7.25);
            strike(other, 8.75);
            yard.rig.step();
            Damage inAir =
                    Damage.sphere(at(8, 9, 8), 0.02, Damage.HAMMER)
                            .by(yard.rig.peer(heavy).author());
            for (int i = 0; i < 300; i++) {
                Destruction.of(yard.physics).damage(inAir);
            }
            yard.rig.until(() -> refused.size() >= 2);
            assertEquals(Set.of(EditRefusal.OVERLOADED, Why.OVERLOADED), Set.copyOf(refused));
            yard.awaitSame(heavy);
            assertEquals(List.of(Yard.WOOD, Yard.WOOD), dugAndStruck(heavy, 7.25));
            assertEquals(List.of(Yard.WOOD, Palette.AIR), dugAndStruck(heavy, 8.25));

            digAndStrike(heavy, 7.25);
            yard.rig.until(() -> !dugAndStruck(yard.server, 7.25).contains(Yard.WOOD));
            assertEquals(2, refused.size());
        }
    }

    private static void digAndStrike(Engine client, double x) {
        var voxel = new Vector3i((int) (64 * x), 172, 512);
        var _ =
                Yard.terrainOf(client)
                        .fillBox(voxel, new Vector3i(voxel).add(2, 2, 2), Palette.AIR);
        strike(client, x + 0.5);
    }

    private static void strike(Engine client, double x) {
        Destruction.of(client.resource(Physics.class))
                .damage(Damage.sphere(at(x, 2.7, 8), 0.1, Damage.HAMMER));
    }

    private static List<Integer> dugAndStruck(Engine engine, double x) {
        return List.of(
                Yard.terrainOf(engine).voxelAt((int) (64 * x), 172, 512),
                Yard.terrainOf(engine).voxelAt((int) (64 * x) + 32, 172, 512));
    }

    @Test
    void theRulesHoldAndTheHookHasTheLastWord() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Physics physics = client.resource(Physics.class);
            List<Why> refused = new ArrayList<>();
            var _ = client.resource(ClientDamage.class).onRefusal(no -> refused.add(no.why()));

            physics.blast(at(80, 2, 8), 0.3);
            physics.blast(at(8, 2, 8), 4);
            physics.blast(Blast.at(at(8, 2, 8), 2).withShardMetres(0.1));
            physics.carve(at(8, 2, 8), 0.3);
            yard.rig.run(0.3);
            assertEquals(List.of(Why.OUT_OF_REACH, Why.TOO_LARGE, Why.TOO_LARGE), refused);
            assertEquals(0, yard.physics.stats().destroyedVoxels(), "Steel is too strong");

            refused.clear();
            List<DamageRequest> asked = new ArrayList<>();
            ServerDamage judge = yard.server.resource(ServerDamage.class);
            judge.setRules(DamageRules.defaults());
            judge.setHook(
                    request -> {
                        asked.add(request);
                        return Optional.empty();
                    });
            for (int i = 0; i < 1000; i++) {
                physics.blast(Blast.at(at(8, 9, 8), 0.05).withSpeed(100));
            }
            yard.rig.until(() -> refused.size() == 1000);
            assertEquals(40, refused.stream().filter(Why.DENIED::equals).count());
            assertEquals(960, refused.stream().filter(Why.TOO_FAST::equals).count());
            assertEquals(15, asked.getFirst().allowed().orElseThrow().speed());

            yard.rig.run(0.1);
            judge.setRules(DamageRules.builder().reachMetres(1).build());
            judge.setHook(request -> Optional.of(request.damage()));
            physics.carve(at(8, 2, 8), 0.3);
            yard.rig.until(() -> yard.physics.stats().destroyedVoxels() > 0);
            yard.awaitSame(client);
            assertTrue(yard.rig.peer(client).isConnected());
        }
    }

    @Test
    void aHookOnEditsIsNotGotRoundByDamageOrUndo() {
        try (var yard = new Yard()) {
            yard.wall();
            Engine client = yard.rig.join();
            List<Object> refused = new ArrayList<>();
            var _ = client.resource(ClientDamage.class).onRefusal(no -> refused.add(no.why()));
            var _ = client.resource(ClientTerrain.class).onRefusal(refused::add);
            List<Edit> asked = new ArrayList<>();
            yard.server
                    .resource(ServerTerrain.class)
                    .setHook(
                            (_, edit, verdict) -> {
                                asked.add(edit);
                                return asked.size() == 1
                                        ? Optional.of(EditRefusal.DENIED)
                                        : verdict;
                            });
            Damage blow = Damage.sphere(at(8, 2.7, 8), 0.4, Damage.HAMMER).withRimMetres(0.1);
            Destruction.of(client.resource(Physics.class)).damage(blow);
            yard.rig.until(() -> !refused.isEmpty());
            assertEquals(0, yard.physics.stats().destroyedVoxels());
            assertEquals(
                    List.of(
                            new Edit(
                                    new Edit.FillSphere(
                                            new Vector3i(512, 172, 512), 33, Palette.AIR),
                                    DestructionCauses.DAMAGE,
                                    yard.rig.peer(client).author())),
                    asked);

            Yard.terrainOf(client).checkpoint();
            Destruction.of(client.resource(Physics.class)).damage(blow);
            yard.rig.until(() -> yard.physics.stats().destroyedVoxels() > 0);
            var _ = Yard.terrainOf(client).undo();
            yard.rig.until(() -> refused.size() == 2);
            assertEquals(List.of(Why.DENIED, EditRefusal.DENIED), refused);
            assertEquals(Palette.AIR, Yard.terrainOf(yard.server).voxelAt(512, 172, 512));
        }
    }

    @Test
    void aHookThatThrowsEndsOneConnection() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Engine other = yard.rig.join();
            List<DamageRequest> asked = new ArrayList<>();
            yard.server
                    .resource(ServerDamage.class)
                    .setHook(
                            request -> {
                                asked.add(request);
                                throw new IllegalStateException("secret");
                            });
            client.resource(Physics.class).carve(at(8, 2, 8), 0.3);
            client.resource(Physics.class).carve(at(9, 2, 8), 0.3);
            assertEquals(
                    new Disconnect(
                            Disconnect.Reason.FAILED, "The game has failed to handle a player"),
                    yard.rig.awaitDisconnect(client));
            assertEquals(1, asked.size());
            assertTrue(yard.rig.peer(other).isConnected());
        }
    }

    @Test
    void rulesRefuseNonsense() {
        assertThrows(
                IllegalArgumentException.class, () -> DamageRules.builder().maxSpeed(Double.NaN));
        assertThrows(
                IllegalArgumentException.class,
                () -> DamageRules.builder().cubicMetresPerSecond(-1));
    }
}
