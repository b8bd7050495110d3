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
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import com.drew.metadata.exif.ExifTiffHandler;
import com.drew.metadata.icc.IccDirectory;
import com.drew.metadata.icc.IccReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.InflaterInputStream;

/** An image's EXIF orientation and ICC profile. Where they are damaged, it has none. */
final class ImageTags {
    private static final int MAX_PROFILE_BYTES = 4 << 20;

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
