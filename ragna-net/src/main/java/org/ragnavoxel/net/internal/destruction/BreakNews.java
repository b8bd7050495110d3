package org.ragnavoxel.net.internal.destruction;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;

/** A {@link BreakEvent} on the wire, with its entity's id and its material's name. */
record BreakNews(
        Cause cause,
        Author author,
        OptionalLong id,
        Vector3dc point,
        String material,
        float cubicMetres,
        float speed) {
    private static final List<Cause> CAUSES =
            List.of(
                    DestructionCauses.FRACTURE,
                    DestructionCauses.BLAST,
                    DestructionCauses.DAMAGE,
                    DestructionCauses.IMPACT,
                    DestructionCauses.COLLAPSE,
                    DestructionCauses.MERGE);

    BreakNews {
        if (!(cubicMetres >= 0 && speed >= 0 && Float.isFinite(cubicMetres + speed))) {
            throw ByteReader.damaged("a break has no usable volume or speed");
        }
    }

    static BreakNews of(BreakEvent event) {
        return new BreakNews(
                event.cause(),
                event.author(),
                event.entity().stream().mapToLong(Entity::bits).findAny(),
                event.point(),
                event.material().name(),
                (float) event.cubicMetres(),
                (float) event.speed());
    }

    static BreakNews read(ByteReader in) {
        return new BreakNews(
                CAUSES.get(in.upTo(CAUSES.size() - 1)),
                new Author(in.signed()),
                in.upTo(1) == 1 ? OptionalLong.of(NetIds.read(in)) : OptionalLong.empty(),
                Wire.roughPoint(in),
                in.text(),
                in.single(),
                in.single());
    }

    ByteWriter write(ByteWriter out) {
        out.unsigned(Math.max(0, CAUSES.indexOf(cause))).signed(author.id());
        out.unsigned(id.isPresent() ? 1 : 0);
        id.ifPresent(bits -> NetIds.write(out, bits));
        return Wire.writeRoughly(out, point).text(material).single(cubicMetres).single(speed);
    }

    /** Returns nothing if a palette lacks the material. */
    Optional<BreakEvent> toEvent(Optional<Entity> entity, Palette palette) {
        return palette.materials().stream()
                .filter(each -> each.name().equals(material))
                .findFirst()
                .map(
                        found ->
                                new BreakEvent(
                                        cause, author, entity, point, found, cubicMetres, speed));
    }
}
