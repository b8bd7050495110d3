package org.ragnavoxel.importer.internal.assimp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memAddress;
import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.system.MemoryUtil.memGetAddress;
import static org.lwjgl.system.MemoryUtil.memGetFloat;
import static org.lwjgl.system.MemoryUtil.memGetInt;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMaterialProperty;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIMetaData;
import org.lwjgl.assimp.AIMetaDataEntry;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.StructBuffer;

/**
 * Sends a scene to {@link SceneReader}, in the reader's process. A list is a count and its items,
 * and a blob is a length and Assimp's own bytes.
 */
final class SceneWriter {
    private interface Item {
        void write(long address) throws IOException;
    }

    private final DataOutputStream out;
    private final byte[] batch = new byte[12 << 12];

    SceneWriter(DataOutputStream out) {
        this.out = out;
    }

    void write(AIScene scene) throws IOException {
        out.writeDouble(metresPerUnit(scene.mMetaData()));
        list(scene.mTextures(), at -> image(AITexture.create(at)));
        list(scene.mMaterials(), at -> list(AIMaterial.create(at).mProperties(), this::property));
        list(scene.mMeshes(), at -> mesh(AIMesh.create(at)));
        nodes(scene.mRootNode());
        list(scene.mAnimations(), at -> animation(AIAnimation.create(at)));
    }

    /** FBX counts its unit in centimetres. */
    private static double metresPerUnit(@Nullable AIMetaData data) {
        for (int i = 0; data != null && i < data.mNumProperties(); i++) {
            AIMetaDataEntry entry = data.mValues().get(i);
            if (data.mKeys().get(i).dataString().equals("UnitScaleFactor")
                    && entry.mType() == Assimp.AI_FLOAT) {
                return memGetFloat(memAddress(entry.mData(4))) / 100.0;
            }
        }
        return 1;
    }

    private void image(AITexture image) throws IOException {
        text(image.mFilename());
        out.writeUTF(image.achFormatHintString());
        out.writeInt(image.mHeight() == 0 ? 0 : image.mWidth());
        long bytes = image.mWidth() * (image.mHeight() == 0 ? 1 : 4L * image.mHeight());
        blob(memGetAddress(image.address() + AITexture.PCDATA), bytes);
    }

    private void property(long address) throws IOException {
        var property = AIMaterialProperty.create(address);
        text(property.mKey());
        out.writeInt(property.mIndex() == 0 ? property.mSemantic() : -1);
        blob(memGetAddress(address + AIMaterialProperty.MDATA), property.mDataLength());
    }

    private void mesh(AIMesh mesh) throws IOException {
        out.writeInt(mesh.mMaterialIndex());
        blob(memGetAddress(mesh.address() + AIMesh.MVERTICES), 12L * mesh.mNumVertices());
        out.writeInt(Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS);
        for (int set = 0; set < Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS; set++) {
            blob(mesh.mTextureCoords(set));
        }
        blob(mesh.mColors(0));
        faces(memGetAddress(mesh.address() + AIMesh.MFACES), mesh.mNumFaces());
        list(
                mesh.mBones(),
                at -> {
                    var bone = AIBone.create(at);
                    text(bone.mName());
                    blob(at + AIBone.MOFFSETMATRIX, AIMatrix4x4.SIZEOF);
                    blob(memGetAddress(at + AIBone.MWEIGHTS), 8L * bone.mNumWeights());
                });
    }

    /** Sends the triangles, or if there are none, the lines and points with an index repeated. */
    private void faces(long faces, int count) throws IOException {
        int triangles = 0;
        int others = 0;
        for (int face = 0; faces != NULL && face < count; face++) {
            int corners = AIFace.nmNumIndices(faces + (long) face * AIFace.SIZEOF);
            triangles += corners == 3 ? 1 : 0;
            others += corners == 1 || corners == 2 ? 1 : 0;
        }
        out.writeBoolean(triangles > 0);
        out.writeLong(12L * (triangles > 0 ? triangles : others));
        ByteBuffer indices = ByteBuffer.wrap(batch).order(ByteOrder.nativeOrder());
        for (int face = 0; faces != NULL && face < count; face++) {
            long at = faces + (long) face * AIFace.SIZEOF;
            int corners = AIFace.nmNumIndices(at);
            if (triangles > 0 ? corners == 3 : corners == 1 || corners == 2) {
                long first = memGetAddress(at + AIFace.MINDICES);
                for (int corner = 0; corner < 3; corner++) {
                    indices.putInt(memGetInt(first + 4L * Math.min(corner, corners - 1)));
                }
            }
            if (!indices.hasRemaining() || face == count - 1) {
                out.write(batch, 0, indices.position());
                indices.clear();
            }
        }
    }

    private void nodes(@Nullable AINode root) throws IOException {
        record Visit(AINode node, int parent) {}
        List<Visit> all = new ArrayList<>(root == null ? List.of() : List.of(new Visit(root, -1)));
        for (int i = 0; i < all.size() && all.size() <= SceneReader.MAX_ITEMS; i++) {
            PointerBuffer children = all.get(i).node.mChildren();
            while (children != null && children.hasRemaining()) {
                all.add(new Visit(AINode.create(children.get()), i));
            }
        }
        out.writeInt(all.size());
        for (Visit visit : all) {
            long at = visit.node.address();
            text(visit.node.mName());
            out.writeInt(visit.parent);
            blob(at + AINode.MTRANSFORMATION, AIMatrix4x4.SIZEOF);
            blob(memGetAddress(at + AINode.MMESHES), 4L * visit.node.mNumMeshes());
        }
    }

    private void animation(AIAnimation animation) throws IOException {
        text(animation.mName());
        out.writeDouble(animation.mTicksPerSecond());
        list(
                animation.mChannels(),
                at -> {
                    var channel = AINodeAnim.create(at);
                    text(channel.mNodeName());
                    blob(channel.mPositionKeys());
                    blob(channel.mRotationKeys());
                    blob(channel.mScalingKeys());
                });
    }

    private void list(@Nullable PointerBuffer items, Item item) throws IOException {
        out.writeInt(items == null ? 0 : items.remaining());
        for (int i = 0; items != null && i < items.remaining(); i++) {
            item.write(items.get(i));
        }
    }

    private void text(AIString text) throws IOException {
        out.writeUTF(UTF_8.decode(text.data()).toString());
    }

    private void blob(@Nullable StructBuffer<?, ?> array) throws IOException {
        if (array == null) {
            blob(NULL, 0);
        } else {
            blob(array.address(), (long) array.sizeof() * array.remaining());
        }
    }

    private void blob(long address, long bytes) throws IOException {
        long length = address == NULL ? 0 : bytes;
        out.writeLong(length);
        for (long at = 0; at < length; at += batch.length) {
            int count = (int) Math.min(length - at, batch.length);
            memByteBuffer(address + at, count).get(batch, 0, count);
            out.write(batch, 0, count);
        }
    }
}
