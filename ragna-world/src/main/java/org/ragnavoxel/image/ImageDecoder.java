package org.ragnavoxel.image;

import com.drew.imaging.FileType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.CRC32;
import org.ragnavoxel.files.internal.AssetFiles;

/** Makes an image of a file: stb reads its pixels, and its tags say how they are meant. */
final class ImageDecoder {
    private static final int PNG_END = 0x49454E44;
    private static final int PNG_ANCILLARY = 0x20000000;

    private ImageDecoder() {}

    static Image decode(String name, byte[] bytes, int maxSide) throws IOException {
        FileType type = verify(name, bytes);
        Image image = Stb.decode(bytes, maxSide);
        ImageTags tags = ImageTags.read(type, bytes);
        tags.profile().ifPresent(image::convertFrom);
        return image.upright(tags.orientation());
    }

    /** Returns the format of a file that stb may be given. */
    static FileType verify(String name, byte[] bytes) throws IOException {
        FileType type = AssetFiles.typeOf(bytes);
        boolean tga = name.toLowerCase(Locale.ROOT).endsWith(".tga") && bytes.length > 0;
        switch (type) {
            case Png -> verifyChecksums(ByteBuffer.wrap(bytes));
            case Jpeg, Bmp, Gif -> {}
            default -> {
                if (!tga) {
                    throw new IOException(
                            type == FileType.Unknown
                                    ? "it is neither a PNG, JPEG, BMP, GIF nor TGA file"
                                    : "its format is %s; save it as PNG or JPEG"
                                            .formatted(type.getName()));
                }
            }
        }
        return type;
    }

    /** stb compares none. As in libpng, only the chunks that the picture needs must be sound. */
    private static void verifyChecksums(ByteBuffer file) throws IOException {
        int at = Long.BYTES;
        for (int type = 0; type != PNG_END; ) {
            int left = file.limit() - at - 12;
            int length = left < 0 ? -1 : file.getInt(at);
            if (length < 0 || length > left) {
                throw new IOException("it is cut short");
            }
            type = file.getInt(at + 4);
            var crc = new CRC32();
            crc.update(file.slice(at + 4, length + 4));
            if ((type & PNG_ANCILLARY) == 0
                    && (int) crc.getValue() != file.getInt(at + 8 + length)) {
                throw new IOException(
                        "it is damaged: the chunk at byte " + at + " fails its checksum");
            }
            at += length + 12;
        }
    }
}
