package org.ragnavoxel.maven;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;

/** Makes each system's icon file from one picture. All three formats hold PNG images. */
final class Icons {
    private static final int LARGEST = 512;
    private static final List<Integer> ICO_SIDES = List.of(16, 32, 48, 256);
    private static final int ICO_HEADER_BYTES = 6;
    private static final int ICO_ENTRY_BYTES = 16;

    /** The types for 128, 256 and 512 pixels. */
    private static final List<String> ICNS_TYPES = List.of("ic07", "ic08", "ic09");

    private Icons() {}

    /** With no picture, the icon is a voxel. */
    static byte[] of(@Nullable Path picture, Platform.Os os) throws IOException {
        BufferedImage image = picture == null ? voxel() : read(picture);
        return switch (os) {
            case LINUX -> png(image, LARGEST);
            case WINDOWS -> ico(image);
            case MACOS -> icns(image);
        };
    }

    private static BufferedImage read(Path picture) throws IOException {
        BufferedImage image = Files.isRegularFile(picture) ? ImageIO.read(picture.toFile()) : null;
        if (image == null || image.getWidth() != image.getHeight()) {
            throw new BundleException("The icon " + picture + " must be a square PNG picture.");
        }
        return image;
    }

    private static byte[] ico(BufferedImage image) throws IOException {
        int count = ICO_SIDES.size();
        ByteBuffer header =
                ByteBuffer.allocate(ICO_HEADER_BYTES + ICO_ENTRY_BYTES * count)
                        .order(ByteOrder.LITTLE_ENDIAN);
        header.putShort((short) 0).putShort((short) 1).putShort((short) count);
        var images = new ByteArrayOutputStream();
        for (int side : ICO_SIDES) {
            byte[] png = png(image, side);
            // The sides, where 0 is 256; no palette; one plane of 32 bits; length and offset.
            header.put((byte) side).put((byte) side).putShort((short) 0);
            header.putShort((short) 1).putShort((short) 32);
            header.putInt(png.length).putInt(header.capacity() + images.size());
            images.write(png);
        }
        var file = new ByteArrayOutputStream();
        file.write(header.array());
        images.writeTo(file);
        return file.toByteArray();
    }

    private static byte[] icns(BufferedImage image) throws IOException {
        var entries = new ByteArrayOutputStream();
        for (int i = 0; i < ICNS_TYPES.size(); i++) {
            entries.write(icnsEntry(ICNS_TYPES.get(i), png(image, 128 << i)));
        }
        return icnsEntry("icns", entries.toByteArray());
    }

    private static byte[] icnsEntry(String type, byte[] content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.write(type.getBytes(US_ASCII));
        out.writeInt(8 + content.length);
        out.write(content);
        return bytes.toByteArray();
    }

    private static byte[] png(BufferedImage image, int side) throws IOException {
        var scaled = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = scaled.createGraphics();
        pen.drawImage(image.getScaledInstance(side, side, Image.SCALE_AREA_AVERAGING), 0, 0, null);
        pen.dispose();
        var file = new ByteArrayOutputStream();
        ImageIO.write(scaled, "png", file);
        return file.toByteArray();
    }

    private static BufferedImage voxel() {
        var image = new BufferedImage(LARGEST, LARGEST, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(new Color(0x5C4330));
        pen.fillPolygon(new int[] {48, 464, 464, 256, 48}, new int[] {136, 136, 376, 496, 376}, 5);
        pen.setColor(new Color(0x8A6646));
        pen.fillPolygon(new int[] {48, 256, 256, 48}, new int[] {136, 136, 496, 376}, 4);
        pen.setColor(new Color(0x6FA83E));
        pen.fillPolygon(new int[] {256, 464, 256, 48}, new int[] {16, 136, 256, 136}, 4);
        pen.dispose();
        return image;
    }
}
