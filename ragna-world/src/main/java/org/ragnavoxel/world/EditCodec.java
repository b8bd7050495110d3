package org.ragnavoxel.world;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The bytes of an edit: its cause and author, a number for its kind, and the operation's parts. */
final class EditCodec {
    // The bits of a cause.
    private static final int CONSEQUENCE = 1;
    private static final int FLOW = 2;

    private static final int SET_VOXEL = 0;
    private static final int FILL_BOX = 1;
    private static final int FILL_SPHERE = 2;
    private static final int STAMP = 3;
    private static final int PASTE = 4;
    private static final int REPLACE = 5;
    private static final int PATCH = 6;

    private EditCodec() {}

    static byte[] write(Edit edit) {
        var out = new ByteWriter().text(edit.cause().name());
        out.unsigned(
                        (edit.cause().isConsequence() ? CONSEQUENCE : 0)
                                | (edit.cause().isFlow() ? FLOW : 0))
                .signed(edit.author().id());
        switch (edit.operation()) {
            case Edit.SetVoxel set ->
                    write(out.unsigned(SET_VOXEL), new Vector3i(set.x(), set.y(), set.z()))
                            .signed(set.id());
            case Edit.FillBox fill ->
                    write(out.unsigned(FILL_BOX), fill.min(), fill.max()).signed(fill.id());
            case Edit.FillSphere fill ->
                    write(out.unsigned(FILL_SPHERE), fill.centre())
                            .real(fill.radius())
                            .signed(fill.id());
            case Edit.Stamp stamp -> stamp.shapes().write(out.unsigned(STAMP));
            case Edit.Paste paste ->
                    write(
                            out.unsigned(PASTE).bytes(paste.cells().toBytes()),
                            paste.min(),
                            paste.max(),
                            paste.at());
            case Edit.Replace replace -> {
                out.unsigned(REPLACE).unsigned(replace.volumes().size());
                replace.volumes().forEach(volume -> out.bytes(volume.toBytes()));
            }
            case Edit.Patch patch -> patch.voxels().write(out.unsigned(PATCH));
            case Edit.FillWhere _, Edit.FillColumns _, Edit.MapVoxels _ ->
                    throw new IllegalStateException(
                            "An edit by a function has no bytes. Submit it, and send its ChangeSet.");
        }
        return Envelope.EDIT.seal(out);
    }

    static Edit read(byte[] bytes, Palette palette) {
        ByteReader in = Envelope.EDIT.open(bytes);
        String name = in.text();
        int flags = in.upTo(CONSEQUENCE | FLOW);
        var cause = new Cause(name, (flags & CONSEQUENCE) != 0, (flags & FLOW) != 0);
        var author = new Author(in.signed());
        Edit.Operation operation =
                switch (in.upTo(PATCH)) {
                    case SET_VOXEL ->
                            new Edit.SetVoxel(
                                    in.signedInt(), in.signedInt(), in.signedInt(), in.signedInt());
                    case FILL_BOX -> new Edit.FillBox(in.vector(), in.vector(), in.signedInt());
                    case FILL_SPHERE -> new Edit.FillSphere(in.vector(), in.real(), in.signedInt());
                    case STAMP -> new Edit.Stamp(PrimitiveSet.read(in));
                    case PASTE ->
                            new Edit.Paste(
                                    VoxelVolume.fromBytes(in.bytes(), palette),
                                    in.vector(),
                                    in.vector(),
                                    in.vector());
                    case REPLACE -> new Edit.Replace(volumes(in, palette));
                    default -> new Edit.Patch(VoxelPatch.read(in, palette, Integer.MAX_VALUE));
                };
        in.requireEnd();
        return new Edit(operation, cause, author);
    }

    private static ByteWriter write(ByteWriter out, Vector3ic... vectors) {
        for (Vector3ic vector : vectors) {
            out.signed(vector);
        }
        return out;
    }

    private static List<VoxelVolume> volumes(ByteReader in, Palette palette) {
        List<VoxelVolume> volumes = new ArrayList<>();
        long bytes = 0;
        for (int left = in.count(); left > 0; left--) {
            volumes.add(VoxelVolume.fromBytes(in.bytes(), palette));
            bytes += volumes.getLast().bytes();
            Envelope.requireRoom(bytes);
        }
        return volumes;
    }
}
