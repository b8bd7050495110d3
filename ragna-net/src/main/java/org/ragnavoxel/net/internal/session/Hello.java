package org.ragnavoxel.net.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.internal.keys.Certificates;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * What a client says first. The version of the wire format leads, and always will, so that any two
 * releases can tell that they differ.
 *
 * @param proof shows that the client knows the join secret, or is empty
 * @param components a hash of each one's fields, by its name
 * @param messages the same
 */
record Hello(
        String game,
        String version,
        String name,
        ByteString proof,
        Map<String, Long> components,
        Map<String, Long> messages) {
    /** Raise this with any change to the bytes that a side sends. */
    static final int WIRE_VERSION = 1;

    private static final int MAX_LISTED = 5;
    private static final int MAX_QUOTED = 64;

    static Hello of(Session<?> session, String name, ByteString proof) {
        NetProtocol protocol = session.protocol();
        Map<String, Class<?>> components = new HashMap<>();
        session.components()
                .forEach(component -> components.put(component.name(), component.type()));
        return new Hello(
                protocol.game(),
                protocol.version(),
                name,
                proof,
                hashes(session, components),
                hashes(session, protocol.messages()));
    }

    static Hello read(ByteReader in) {
        long wire = in.unsigned();
        if (wire != WIRE_VERSION) {
            throw Refusal.incompatible(
                    "The server speaks version %d of the network protocol, and the client version %d"
                            .formatted(WIRE_VERSION, wire));
        }
        return new Hello(
                in.text(),
                in.text(),
                in.text(),
                ByteString.of(in.bytes()),
                readHashes(in),
                readHashes(in));
    }

    ByteWriter write() {
        var out =
                new ByteWriter()
                        .unsigned(WIRE_VERSION)
                        .text(game)
                        .text(version)
                        .text(name)
                        .bytes(proof.toArray());
        for (Map<String, Long> hashes : List.of(components, messages)) {
            out.unsigned(hashes.size());
            hashes.forEach((type, hash) -> out.text(type).word(hash));
        }
        return out;
    }

    /** Refuses a client whose protocol is not that of this, the server's own hello. */
    void requireSameProtocol(Hello client) {
        if (!game.equals(client.game)) {
            throw Refusal.incompatible(
                    "The server runs the game %s, and the client %s"
                            .formatted(game, quote(client.game)));
        }
        if (!version.equals(client.version)) {
            throw Refusal.incompatible(
                    "The server runs version %s of the game, and the client version %s"
                            .formatted(version, quote(client.version)));
        }
        requireSame("components", components, client.components);
        requireSame("messages", messages, client.messages);
    }

    private static void requireSame(
            String what, Map<String, Long> server, Map<String, Long> client) {
        if (!server.equals(client)) {
            throw Refusal.incompatible(
                    "The %s differ.".formatted(what)
                            + list("Only the server has", server, type -> !client.containsKey(type))
                            + list("Only the client has", client, type -> !server.containsKey(type))
                            + list(
                                    "The fields differ in",
                                    server,
                                    type ->
                                            client.containsKey(type)
                                                    && !Objects.equals(
                                                            client.get(type), server.get(type))));
        }
    }

    private static String list(String start, Map<String, Long> hashes, Predicate<String> filter) {
        List<String> types = hashes.keySet().stream().filter(filter).toList();
        String end =
                types.size() > MAX_LISTED
                        ? " and %d more.".formatted(types.size() - MAX_LISTED)
                        : ".";
        return types.isEmpty()
                ? ""
                : types.stream()
                        .limit(MAX_LISTED)
                        .map(Hello::quote)
                        .collect(Collectors.joining(", ", " " + start + " ", end));
    }

    private static String quote(String text) {
        return PlainText.clean(text, MAX_QUOTED);
    }

    private static Map<String, Long> hashes(Session<?> session, Map<String, Class<?>> types) {
        var registry = ComponentRegistry.of(session.engine().world());
        Map<String, Long> hashes = new TreeMap<>();
        types.forEach(
                (name, type) -> {
                    byte[] schema = registry.compact(type).schema().getBytes(UTF_8);
                    hashes.put(name, new ByteReader(Certificates.sha256(schema)).word());
                });
        return hashes;
    }

    private static Map<String, Long> readHashes(ByteReader in) {
        Map<String, Long> hashes = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            hashes.put(in.text(), in.word());
        }
        return hashes;
    }
}
