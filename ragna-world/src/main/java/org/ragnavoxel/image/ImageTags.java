package org.ragnavoxel.image;

import com.drew.imaging.FileType;
import com.drew.imaging.ImageProcessingException;
import com.drew.imaging.jpeg.JpegSegmentData;
import com.drew.imaging.jpeg.JpegSegmentReader;
import com.drew.imaging.jpeg.JpegSegmentType;
import com.drew.imaging.png.PngChunk;
import com.drew.imaging.png.PngChunkReader;
import com.drew.imaging.png.PngChunkType;
import com.drew.imaging.tiff.TiffReader;
import com.drew.lang.ByteArrayReader;
import com.drew.lang.RandomAccessReader;
import com.drew.lang.SequentialByteArrayReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.MetadataException;
import com.drew.metadata.bmp.BmpHeaderDirectory;
import com.drew.metadata.bmp.BmpHeaderDirectory.Compression;
import com.drew.metadata.bmp.BmpReader;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import com.drew.metadata.exif.ExifTiffHandler;
import com.drew.metadata.icc.IccDirectory;
import com.drew.metadata.icc.IccReader;
import com.drew.metadata.jpeg.JpegDirectory;
import com.drew.metadata.jpeg.JpegReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.files.internal.AssetFiles;

/** An image's EXIF orientation and ICC profile. Where they are damaged, it has none. */
final class ImageTags {
    private static final int MAX_PROFILE_BYTES = 4 << 20;

    /** The last of the codings that stb reads. */
    private static final int PROGRESSIVE_JPEG = 2;

    private final Metadata found = new Metadata();

    private ImageTags() {}

    static ImageTags read(FileType type, byte[] bytes) {
        var tags = new ImageTags();
        try {
            if (type == FileType.Jpeg) {
                tags.readJpeg(bytes);
            } else if (type == FileType.Png) {
                tags.readPng(bytes);
            }
        } catch (IOException | ImageProcessingException | RuntimeException _) {
            // The pixels are whole, and other programs show such a file too.
        }
        return tags;
    }

    /** Returns what a sound JPEG or BMP is, if it is of a kind that stb does not read. */
    static Optional<String> rareKind(byte[] bytes) {
        try {
            return Optional.ofNullable(
                    switch (AssetFiles.typeOf(bytes)) {
                        case Jpeg -> rareJpeg(bytes);
                        case Bmp -> rareBmp(bytes);
                        default -> null;
                    });
        } catch (IOException | ImageProcessingException | MetadataException | RuntimeException _) {
            return Optional.empty();
        }
    }

    private static @Nullable String rareJpeg(byte[] bytes)
            throws IOException, ImageProcessingException, MetadataException {
        var reader = new JpegReader();
        var tags = new Metadata();
        JpegSegmentData segments =
                JpegSegmentReader.readSegments(
                        new SequentialByteArrayReader(bytes), reader.getSegmentTypes());
        for (JpegSegmentType type : segments.getSegmentTypes()) {
            reader.readJpegSegments(segments.getSegments(type), tags, type);
        }
        var frame = tags.getFirstDirectoryOfType(JpegDirectory.class);
        if (frame == null) {
            return null;
        }
        if (frame.getInt(JpegDirectory.TAG_COMPRESSION_TYPE) > PROGRESSIVE_JPEG) {
            return "a JPEG whose coding is '%s'"
                    .formatted(frame.getDescription(JpegDirectory.TAG_COMPRESSION_TYPE));
        }
        return frame.getInt(JpegDirectory.TAG_DATA_PRECISION) == 12 ? "a JPEG of 12 bits" : null;
    }

    private static @Nullable String rareBmp(byte[] bytes) {
        var tags = new Metadata();
        new BmpReader().extract(new SequentialByteArrayReader(bytes), tags);
        var header = tags.getFirstDirectoryOfType(BmpHeaderDirectory.class);
        Compression packing = header == null ? null : header.getCompression();
        return packing == null
                        || packing == Compression.BI_RGB
                        || packing == Compression.BI_BITFIELDS
                ? null
                : "a BMP with the compression " + packing;
    }

    int orientation() {
        var exif = found.getFirstDirectoryOfType(ExifIFD0Directory.class);
        Integer value = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
        return value == null ? 1 : value;
    }

    Optional<ColourProfile> profile() {
        return Optional.ofNullable(found.getFirstDirectoryOfType(IccDirectory.class))
                .flatMap(ColourProfile::of);
    }

    private void readJpeg(byte[] bytes) throws IOException, ImageProcessingException {
        JpegSegmentData segments =
                JpegSegmentReader.readSegments(
                        new SequentialByteArrayReader(bytes),
                        List.of(JpegSegmentType.APP1, JpegSegmentType.APP2));
        new IccReader()
                .readJpegSegments(
                        segments.getSegments(JpegSegmentType.APP2), found, JpegSegmentType.APP2);
        for (byte[] segment : segments.getSegments(JpegSegmentType.APP1)) {
            if (ExifReader.startsWithJpegExifPreamble(segment)) {
                readExif(segment, ExifReader.JPEG_SEGMENT_PREAMBLE.length());
            }
        }
    }

    private void readPng(byte[] bytes) throws IOException, ImageProcessingException {
        var wanted = Set.of(PngChunkType.eXIf, PngChunkType.iCCP);
        for (PngChunk chunk :
                new PngChunkReader().extract(new SequentialByteArrayReader(bytes), wanted)) {
            byte[] data = chunk.getBytes();
            if (chunk.getType().equals(PngChunkType.eXIf)) {
                readExif(data, 0);
            } else {
                // A name, its closing zero and a byte for the method come first.
                int start = new String(data, StandardCharsets.ISO_8859_1).indexOf(0) + 2;
                try (var in =
                        new InflaterInputStream(
                                new ByteArrayInputStream(data, start, data.length - start))) {
                    new IccReader()
                            .extract(new ByteArrayReader(in.readNBytes(MAX_PROFILE_BYTES)), found);
                }
            }
        }
    }

    /** Reads the first directory alone: makers' notes are not needed, and XMP needs a library. */
    private void readExif(byte[] data, int start) throws IOException, ImageProcessingException {
        var handler =
                new ExifTiffHandler(found, null, start) {
                    @Override
                    public boolean tryEnterSubIfd(int tag) {
                        return false;
                    }

                    @Override
                    public boolean hasFollowerIfd() {
                        return false;
                    }

                    @Override
                    public boolean customProcessTag(
                            int offset,
                            Set<Integer> seen,
                            int header,
                            RandomAccessReader reader,
                            int tag,
                            int size) {
                        return tag != ExifIFD0Directory.TAG_ORIENTATION;
                    }
                };
        new TiffReader().processTiff(new ByteArrayReader(data), handler, start);
    }
}
