package org.ragnavoxel.overlay.internal;

import java.util.List;

/** A text as lines of glyphs, with the width of the longest in ems. It has at least one line. */
public record ShapedText(String text, List<ShapedLine> lines, float width) {}
