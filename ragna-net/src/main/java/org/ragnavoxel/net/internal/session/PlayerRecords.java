package org.ragnavoxel.net.internal.session;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Ban;
import org.ragnavoxel.net.Bans;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.net.internal.text.PlayerNames;
import org.ragnavoxel.net.internal.transport.Link;

/** What a server remembers of identities: their names, their ids and their bans. */
final class PlayerRecords implements Bans {
    /** Past this many, further names are a player's own only while the server runs. */
    private static final int MAX_SAVED_NAMES = 100_000;

    private static final int MAX_REMEMBERED = 1 << 16;
    private static final String NO_ADDRESS = "-";

    record Visit(int id, String name, String address, Map<Class<?>, Object> memory) {}

    private final TableFile names;
    private final TableFile bans;
    private final Map<String, String> ownersBySkeleton = new HashMap<>();
    private final LinkedHashMap<String, Visit> visits = new LinkedHashMap<>();
    private final ServerSession session;
    private int lastId;

    PlayerRecords(ServerSession session, @Nullable Path folder) throws IOException {
        this.session = session;
        names =
                new TableFile(
                        folder == null ? null : folder.resolve("names.txt"),
                        "Each identity and its name. To free a name, stop the server and delete its line.");
        bans =
                new TableFile(
                        folder == null ? null : folder.resolve("bans.txt"),
                        "Each banned identity, its address or a dash, and the reason. Edit this only while the server is stopped.");
        names.read(Identity::parseFingerprint, PlayerNames::require);
        bans.read(Identity::parseFingerprint, value -> value.isEmpty() ? NO_ADDRESS : value);
        names.entries.forEach(
                (identity, name) -> ownersBySkeleton.put(PlayerNames.skeleton(name), identity));
    }

    void requireNotBanned(String identity, InetAddress address) {
        String own = bans.entries.get(identity);
        if (own != null) {
            throw banned(reasonIn(own));
        }
        if (!names.entries.containsKey(identity) && !address.isLoopbackAddress()) {
            String key = Link.subscriberOf(address);
            if (bans.entries.values().stream().anyMatch(ban -> addressIn(ban).equals(key))) {
                throw new Refusal(
                        Disconnect.Reason.BANNED, "Your address is banned from this server");
            }
        }
    }

    void requireFree(String name, String identity) {
        if (!identityOf(name).orElse(identity).equals(identity)) {
            throw new Refusal(
                    Disconnect.Reason.NAME_TAKEN,
                    "The name %s, or one that looks like it, belongs to another player here"
                            .formatted(name));
        }
    }

    /**
     * Gives a name to an identity in place of any that it had, and returns what is remembered of
     * it.
     */
    Visit note(String identity, String name, InetAddress address) {
        String old = nameOf(identity);
        ownersBySkeleton.remove(PlayerNames.skeleton(old), identity);
        ownersBySkeleton.put(PlayerNames.skeleton(name), identity);
        if (!name.equals(old)
                && (names.entries.containsKey(identity)
                        || ownersBySkeleton.size() <= MAX_SAVED_NAMES)) {
            names.entries.put(identity, name);
            names.writeSoon();
        }
        Visit last = visits.remove(identity);
        var visit =
                new Visit(
                        last == null ? ++lastId : last.id,
                        name,
                        address.isLoopbackAddress() ? NO_ADDRESS : Link.subscriberOf(address),
                        last == null ? new HashMap<>() : last.memory);
        visits.put(identity, visit);
        if (visits.size() > MAX_REMEMBERED) {
            forgetOneWhoHasLeft();
        }
        return visit;
    }

    void close() {
        names.awaitWritten();
    }

    @Override
    public void add(String fingerprint, String reason) {
        session.requireOwner();
        String identity = Identity.parseFingerprint(fingerprint);
        if (session.host().filter(host -> host.identity().equals(identity)).isPresent()) {
            throw new IllegalArgumentException("The host cannot be banned");
        }
        String shown = PlainText.clean(reason, 200);
        Visit last = visits.get(identity);
        String address =
                last != null
                        ? last.address
                        : addressIn(bans.entries.getOrDefault(identity, NO_ADDRESS));
        bans.entries.put(identity, (address + " " + shown).strip());
        session.peers().stream()
                .filter(peer -> peer.identity().equals(identity))
                .forEach(peer -> peer.drop(Refusal.causeOf(banned(shown))));
        writeBans();
    }

    @Override
    public boolean remove(String identity) {
        session.requireOwner();
        boolean removed = bans.entries.remove(Identity.parseFingerprint(identity)) != null;
        if (removed) {
            writeBans();
        }
        return removed;
    }

    @Override
    public List<Ban> list() {
        return bans.entries.entrySet().stream()
                .map(ban -> new Ban(ban.getKey(), nameOf(ban.getKey()), reasonIn(ban.getValue())))
                .toList();
    }

    @Override
    public Optional<String> identityOf(String name) {
        return Optional.ofNullable(ownersBySkeleton.get(PlayerNames.skeleton(name)));
    }

    private String nameOf(String identity) {
        Visit last = visits.get(identity);
        return last != null ? last.name : names.entries.getOrDefault(identity, "");
    }

    private void forgetOneWhoHasLeft() {
        Set<String> present =
                session.players().stream().map(NetPlayer::identity).collect(Collectors.toSet());
        String oldest =
                visits.keySet().stream()
                        .filter(identity -> !present.contains(identity))
                        .findFirst()
                        .orElseThrow();
        if (!names.entries.containsKey(oldest)) {
            ownersBySkeleton.remove(PlayerNames.skeleton(nameOf(oldest)), oldest);
        }
        visits.remove(oldest);
    }

    private void writeBans() {
        try {
            bans.write();
        } catch (IOException e) {
            throw new UncheckedIOException("The bans could not be saved: " + e, e);
        }
    }

    private static Refusal banned(String reason) {
        return new Refusal(
                Disconnect.Reason.BANNED,
                "You are banned from this server" + (reason.isEmpty() ? "" : ": " + reason));
    }

    private static String addressIn(String ban) {
        return ban.split(" ", 2)[0];
    }

    private static String reasonIn(String ban) {
        String[] parts = ban.split(" ", 2);
        return parts.length > 1 ? PlainText.clean(parts[1], 200) : "";
    }
}
