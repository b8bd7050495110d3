// Smooths the outline of far terrain, whose coarse cells would show as steps against what is
// behind. Trees keep theirs.
#include "material.glsl"

float layerDepthAt(ivec2 pixel, bool guide) {
    return guide ? guideAt(pixel).depth : depthAt(clamp(pixel, ivec2(0), frame.size - 1));
}

// Returns the pixel whose colour belongs at this one: itself, or the one across an outline that
// runs on the other side of it once its steps are averaged. That moves it by half a cell or so.
// With `guide` the pixels are the picture's.
ivec2 acrossOutline(ivec2 pixel, bool guide) {
    float cellPixels = frame.cellPixels * (guide ? frame.pixelAngle / frame.detailAngle : 1.0);
    ivec2 rise = ivec2(0, max(round(0.45 * cellPixels), 1.0));
    if (pixel.y < rise.y || pixel.y + rise.y >= (guide ? frame.pictureSize.y : frame.size.y)) {
        return pixel;
    }
    float above = layerDepthAt(pixel - rise, guide);
    Surface ridge = guide ? guideAt(pixel + rise) : surfaceAt(pixel + rise, OPAQUE);
    if (ridge.depth <= 1.3 * above || isObject(ridge) || (ridge.origin & TABLE_REFINABLE) == 0u
            || blockiness(ridge) > 0.5) {
        return pixel;
    }
    // A bound that varies keeps the loop rolled, and so a software driver can pass over it.
    int columns = materialOf(ridge).leafy ? -1 : LOW ? 3 : 4;
    float between = 0.5 * (ridge.depth + above);
    float cell = cellOf(ridge) / (guide ? detailSizeOf(ridge) : pixelSizeOf(ridge));
    int stride = int(max(round(max(cell, cellPixels) * (LOW ? 1.0 : 0.67)), 1.0));
    float balance = 0.0;
    for (int x = -columns; x <= columns; x++) {
        for (int y = -2; y <= 2; y++) {
            float depth = layerDepthAt(pixel + ivec2(x * stride, y * rise.y), guide);
            balance += float(columns + 1 - abs(x)) * (depth > between ? 1.0 : -1.0);
        }
    }
    bool covered = layerDepthAt(pixel, guide) > between;
    return balance == 0.0 || covered == (balance > 0.0) ? pixel
            : covered ? pixel - rise : pixel + rise;
}
