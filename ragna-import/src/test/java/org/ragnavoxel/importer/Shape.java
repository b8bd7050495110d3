package org.ragnavoxel.importer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Triangles that tests write in each format. */
@SuppressWarnings("ByteBufferBackingArray") // It allocates every buffer itself.
final class Shape {
    final List<Vector3d> corners = new ArrayList<>();

    static Shape ofBox(double x, double y, double z) {
        return new Shape().box(0, 0, 0, x, y, z);
    }

    /** Its faces come in the order -X, +X, -Y, +Y, -Z, +Z. Swapped ends turn it inside out. */
    Shape box(double... ends) {
        for (int axis = 0; axis < 3; axis++) {
            for (int side = 0; side < 2; side++) {
                for (int corner :
                        side == 1 ? new int[] {0, 1, 3, 0, 3, 2} : new int[] {0, 3, 1, 0, 2, 3}) {
                    var at = new Vector3d();
                    at.setComponent(axis, ends[3 * side + axis]);
                    at.setComponent((axis + 1) % 3, ends[3 * (corner & 1) + (axis + 1) % 3]);
                    at.setComponent((axis + 2) % 3, ends[3 * (corner >> 1) + (axis + 2) % 3]);
                    corners.add(at);
                }
            }
        }
        return this;
    }

    Shape withoutFace(int face) {
        corners.subList(6 * face, 6 * face + 6).clear();
        return this;
    }

    Shape map(UnaryOperator<Vector3d> change) {
        var other = new Shape();
        corners.forEach(at -> other.corners.add(change.apply(new Vector3d(at))));
        return other;
    }

    Shape zUp() {
        return map(at -> at.set(at.x, -at.z, at.y));
    }

    float[] floats() {
        float[] all = new float[3 * corners.size()];
        for (int i = 0; i < all.length; i++) {
            all[i] = (float) corners.get(i / 3).get(i % 3);
        }
        return all;
    }

    /** Its indices count back, so texts can be joined. */
    String obj() {
        var text = new StringBuilder();
        for (int i = 0; i < corners.size(); i++) {
            text.append("v ").append(words(i)).append(i % 3 == 2 ? "\nf -3 -2 -1\n" : "\n");
        }
        return text.toString();
    }

    String asciiStl() {
        var text = new StringBuilder("solid shape\n");
        for (int i = 0; i < corners.size(); i++) {
            text.append(i % 3 == 0 ? "facet normal 0 0 0\nouter loop\n" : "");
            text.append("vertex ")
                    .append(words(i))
                    .append(i % 3 == 2 ? "\nendloop\nendfacet\n" : "\n");
        }
        return text + "endsolid shape\n";
    }

    byte[] binaryStl() {
        ByteBuffer out = buffer(84 + 50 * triangles()).position(80).putInt(triangles());
        float[] all = floats();
        for (int i = 0; i < all.length; i++) {
            out.putFloat(84 + 50 * (i / 9) + 12 + 4 * (i % 9), all[i]);
        }
        return out.array();
    }

    /** Every vertex is #336699. */
    String asciiPly() {
        var text = new StringBuilder(plyHeader("ascii"));
        IntStream.range(0, corners.size())
                .forEach(i -> text.append(words(i)).append(" 51 102 153\n"));
        for (int i = 0; i < corners.size(); i += 3) {
            text.append("3 %s %s %s\n".formatted(i, i + 1, i + 2));
        }
        return text.toString();
    }

    byte[] binaryPly() {
        byte[] header = plyHeader("binary_little_endian").getBytes(US_ASCII);
        ByteBuffer out = buffer(header.length + 58 * triangles()).put(header);
        for (Vector3d at : corners) {
            out.putFloat((float) at.x).putFloat((float) at.y).putFloat((float) at.z);
            out.put(new byte[] {51, 102, (byte) 153});
        }
        for (int i = 0; i < corners.size(); i += 3) {
            out.put((byte) 3).putInt(i).putInt(i + 1).putInt(i + 2);
        }
        return out.array();
    }

    /** As 3ds Max writes it, with Z up, here in decimetres. */
    String fbx() {
        return """
        ; FBX 7.4.0 project file
        FBXHeaderExtension:  {
            FBXVersion: 7400
        }
        GlobalSettings:  {
            Properties70:  {
                P: "UpAxis", "int", "Integer", "",2
                P: "UpAxisSign", "int", "Integer", "",1
                P: "FrontAxis", "int", "Integer", "",1
                P: "FrontAxisSign", "int", "Integer", "",-1
                P: "CoordAxis", "int", "Integer", "",0
                P: "CoordAxisSign", "int", "Integer", "",1
                P: "UnitScaleFactor", "double", "Number", "",10
            }
        }
        Objects:  {
            Geometry: 1, "Geometry::", "Mesh" {
                Vertices: *%s {
                    a: %s
                }
                PolygonVertexIndex: *%s {
                    a: %s
                }
            }
            Model: 2, "Model::Shape", "Mesh" {
                Version: 232
            }
        }
        Connections:  {
            C: "OO",2,0
            C: "OO",1,2
        }
        """
                .formatted(
                        3 * corners.size(),
                        zUp().corners.stream()
                                .map(at -> 10 * at.x + "," + 10 * at.y + "," + 10 * at.z)
                                .collect(joining(",")),
                        corners.size(),
                        IntStream.range(0, corners.size())
                                .mapToObj(i -> "" + (i % 3 == 2 ? ~i : i))
                                .collect(joining(",")));
    }

    Gltf gltf() {
        var file = new Gltf();
        return file.add("nodes", "{'mesh': 0}").add("meshes", file.mesh(this, "", ""));
    }

    static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private int triangles() {
        return corners.size() / 3;
    }

    private String words(int corner) {
        Vector3d at = corners.get(corner);
        return (float) at.x + " " + (float) at.y + " " + (float) at.z;
    }

    private String plyHeader(String format) {
        return """
        ply
        format %s 1.0
        element vertex %s
        property float x
        property float y
        property float z
        property uchar red
        property uchar green
        property uchar blue
        element face %s
        property list uchar int vertex_indices
        end_header
        """
                .formatted(format, corners.size(), triangles());
    }
}
