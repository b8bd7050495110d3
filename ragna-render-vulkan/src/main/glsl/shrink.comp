// Copies the finished picture to host memory as 0xRRGGBB, each pixel the mean of those it covers.
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

layout(binding = BINDING_PICTURE) uniform sampler2D picture;

layout(buffer_reference, std430, buffer_reference_align = 4) writeonly buffer Pixels {
    uint pixels[];
};

layout(push_constant) uniform Run {
    uvec2 pixels; // Their address.
    uint size; // The height above 16 bits of width.
} run;

void main() {
    uvec2 size = uvec2(run.size & 0xFFFFu, run.size >> 16);
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, size))) {
        return;
    }
    uvec2 whole = uvec2(textureSize(picture, 0));
    uvec2 first = (pixel * whole + size - 1u) / size;
    uvec2 count = ((pixel + 1u) * whole + size - 1u) / size - first;
    // At most 64 x 64 evenly spread pixels, so that no thread takes long.
    uvec2 stride = (count + 63u) / 64u;
    uvec4 sum = uvec4(0);
    for (uint y = 0u; y < count.y; y += stride.y) {
        for (uint x = 0u; x < count.x; x += stride.x) {
            sum += uvec4(255.0 * texelFetch(picture, ivec2(first + uvec2(x, y)), 0).rgb + 0.5, 1);
        }
    }
    sum /= sum.a;
    Pixels(run.pixels).pixels[pixel.y * size.x + pixel.x] = (sum.r << 16) | (sum.g << 8) | sum.b;
}
