package org.ragnavoxel.importer.internal.voxelise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.ragnavoxel.importer.internal.scene.MeshScene;

/**
 * The nodes' transforms in which parts are made. Artists hide a node by a scale of about 0 until a
 * clip shows it, so a rig takes such a node at the largest scale of its keys.
 *
 * @param locals each node's transform within its parent
 * @param enlarged the nodes that are hidden at rest
 */
public record RestPose(List<Matrix4x3dc> locals, BitSet enlarged) {
    /** A node counts as hidden if its keys make it this many times as large. */
    private static final double LEAST_GROWTH = 500;

    public static RestPose asStated(MeshScene scene) {
        return new RestPose(
                scene.nodes().stream().map(MeshScene.Node::local).toList(), new BitSet());
    }

    public static RestPose withHiddenShown(MeshScene scene) {
        Map<String, Double> largest = new HashMap<>();
        for (MeshScene.Take take : scene.takes()) {
            for (MeshScene.Channel channel : take.channels()) {
                largest.merge(channel.node(), BoneSpace.largestScale(channel), Math::max);
            }
        }
        var pose = new RestPose(new ArrayList<>(), new BitSet());
        for (MeshScene.Node node : scene.nodes()) {
            Matrix4x3dc local = node.local();
            double stated = scaleOf(local);
            double shown = largest.getOrDefault(node.name(), 0.0);
            if (shown > LEAST_GROWTH * stated) {
                pose.enlarged.set(pose.locals.size());
                local =
                        stated > 0
                                ? local.scale(shown / stated, new Matrix4x3d())
                                : new Matrix4x3d()
                                        .translation(local.getTranslation(new Vector3d()))
                                        .scale(shown);
            }
            pose.locals.add(local);
        }
        return pose;
    }

    /** Returns the scale along the axis where it is greatest. */
    static double scaleOf(Matrix4x3dc matrix) {
        Vector3d scale = matrix.getScale(new Vector3d());
        return scale.get(scale.maxComponent());
    }
}
