package org.ragnavoxel.net.dedicated;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3dc;
import org.ragnavoxel.net.Ban;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetServer;

/** The console's commands that deal with players. */
final class PlayerCommands {
    private static final Pattern TARGET = Pattern.compile("(?:\"(.*?)\"|(\\S+))(?:\\s+(.*))?");

    private record Target(String identity, String reason) {}

    private final NetServer server;
    private final Consumer<String> out;

    PlayerCommands(NetServer server, Consumer<String> out) {
        this.server = server;
        this.out = out;
    }

    void list() {
        List<NetPlayer> players = server.players();
        out.accept(players.size() + (players.size() == 1 ? " player" : " players"));
        for (NetPlayer player : players) {
            Vector3dc at = player.position();
            out.accept(
                    String.format(
                            Locale.ROOT,
                            "#%d %s, %s at %.0f,%.0f,%.0f, ping %.0f ms, identity %s",
                            player.id(),
                            player.name(),
                            player.isReady() ? "playing" : "loading",
                            at.x(),
                            at.y(),
                            at.z(),
                            1000 * player.stats().roundTripSeconds(),
                            player.identity()));
        }
    }

    void kick(String arguments) {
        Target target = find(arguments);
        present(player -> player.identity().equals(target.identity) && !player.isHost())
                .orElseThrow(() -> new IllegalArgumentException("That player is not here"))
                .kick("You were kicked" + (target.reason.isEmpty() ? "" : ": " + target.reason));
    }

    void ban(String arguments) {
        Target target = find(arguments);
        server.bans().add(target.identity, target.reason);
        out.accept("Banned " + target.identity);
    }

    void unban(String arguments) {
        String identity = find(arguments).identity;
        out.accept(
                (server.bans().remove(identity) ? "Unbanned " : "There is no ban of ") + identity);
    }

    void listBans() {
        List<Ban> bans = server.bans().list();
        out.accept(bans.size() + (bans.size() == 1 ? " ban" : " bans"));
        bans.forEach(ban -> out.accept(ban.identity() + " " + ban.name() + ": " + ban.reason()));
    }

    /**
     * Reads a player, and then a reason. A name with spaces needs quotes only if a reason follows.
     */
    private Target find(String arguments) {
        Matcher parts = TARGET.matcher(arguments);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Name a player, an id such as #3, or an identity");
        }
        String reason = Objects.requireNonNullElse(parts.group(3), "");
        String word = parts.group(2);
        Optional<Target> found;
        if (word == null) {
            found =
                    server.bans()
                            .identityOf(parts.group(1))
                            .map(identity -> new Target(identity, reason));
        } else if (word.matches("#\\d+")) {
            found =
                    present(player -> word.equals("#" + player.id()))
                            .map(player -> new Target(player.identity(), reason));
        } else if (word.matches("[0-9a-fA-F:]{64,}")) {
            found = Optional.of(new Target(Identity.parseFingerprint(word), reason));
        } else {
            Optional<Target> whole =
                    server.bans().identityOf(arguments).map(identity -> new Target(identity, ""));
            Optional<Target> first =
                    server.bans().identityOf(word).map(identity -> new Target(identity, reason));
            if (whole.isPresent()
                    && first.isPresent()
                    && !whole.get().identity.equals(first.get().identity)) {
                throw new IllegalArgumentException(
                        "That could be two players. Put the name in quotes.");
            }
            found = whole.or(() -> first);
        }
        return found.orElseThrow(
                () ->
                        new IllegalArgumentException(
                                "No such player is known. Put a name with spaces in quotes, or take its id from \"list\"."));
    }

    private Optional<NetPlayer> present(Predicate<NetPlayer> test) {
        return server.players().stream().filter(test).findFirst();
    }
}
