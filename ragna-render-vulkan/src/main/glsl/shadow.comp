// Sends rays to points of the sun or the moon. A work group first does so from every other pixel of
// every other row. A pixel between four that agree takes their result, and only the rest get rays
// of their own, so edges stay exact. At low quality none does. The grid shifts from frame to
// frame.
#include "material.glsl"
#include "pixel.glsl"
#include "surface.glsl"
#include "trace.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;
// The light that gets through, and how far the edge of what it lacks may be blurred.
layout(binding = BINDING_SHADOW_OUT, rgba8) uniform writeonly image2D shadow;

// Three times the real sun's, for softer shadows.
const float SUN_RADIUS = 0.016;

const uint THREADS = GROUP_WIDTH * GROUP_HEIGHT;
const ivec2 TILE = ivec2(SHADOW_PASS_TILE_WIDTH, SHADOW_PASS_TILE_HEIGHT);

shared vec4 gridLight[THREADS];
// The position, and 1 if a ray has left from there.
shared vec4 gridPlace[THREADS];
shared uint waiting[3u * THREADS];
shared uint waitingCount;

struct Receiver {
    Surface surface;
    vec3 position;
    vec3 slope;
    bool sunward;
};

Receiver receiverAt(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), frame.size - 1);
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 slope = unpackNormal(texelFetch(relief, pixel, 0).xy);
    float facing = max(dot(slope, frame.key) + 0.2, dot(normalOf(surface), frame.key));
    return Receiver(surface, positionAt(pixel, surface.depth), slope,
            surface.depth > 0.0 && (facing > 0.0 || materialOf(surface).leafy));
}

vec4 traceSun(ivec2 pixel, Receiver receiver) {
    vec3 start = liftOff(receiver.surface, receiver.position, receiver.slope);
    vec3 direction = normalize(frame.key + SUN_RADIUS * onSphere(dither(pixel)));
    Hit hit = traceShadow(start, direction, HORIZON, LOW ? 160 : 320);
    float penumbraPixels = hit.distance * SUN_RADIUS / pixelSizeOf(receiver.surface);
    return vec4(hit.through, saturate(penumbraPixels / 3.0) * (1.0 - least(hit.through)));
}

// Fills in the three pixels after the thread's own, or leaves them waiting for a ray.
void interpolate(ivec2 corner) {
    for (int i = 1; i < 4; i++) {
        ivec2 inTile = 2 * ivec2(gl_LocalInvocationID.xy) + ivec2(i & 1, i >> 1);
        if (any(greaterThanEqual(inTile, TILE)) || !inPicture(corner + inTile)) {
            continue;
        }
        Receiver receiver = receiverAt(corner + inTile);
        float slack = 2.0 * max(frame.cellPixels, 1.0) * pixelSizeOf(receiver.surface);
        vec4 mean = vec4(0);
        float total = 0.0;
        bool agreed = true;
        for (uint k = 0u; k < 4u; k++) {
            uint other = gl_LocalInvocationIndex + (k & 1u) + (k >> 1) * GROUP_WIDTH;
            bool alike = gridPlace[other].w > 0.0
                    && abs(dot(gridPlace[other].xyz - receiver.position, receiver.slope)) < slack;
            // A pixel on one of the grid's lines lies between two of the four.
            float weight = (alike ? 1.0 : 1e-3) * ((k & ~uint(i)) == 0u ? 1.0 : 0.03);
            mean += weight * gridLight[other];
            total += weight;
            agreed = agreed && alike
                    && distance(gridLight[other].rgb, gridLight[gl_LocalInvocationIndex].rgb) < 0.1;
        }
        mean /= total;
        if (LOW || agreed || !receiver.sunward) {
            imageStore(shadow, corner + inTile, receiver.sunward ? mean : vec4(0));
        } else {
            waiting[atomicAdd(waitingCount, 1u)] = uint(inTile.x | (inTile.y << 8));
        }
    }
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint turn = ON(EFFECT_ANTI_ALIASING) ? frame.number : 0u;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * TILE - ivec2(turn & 1u, (turn ^ (turn >> 1)) & 1u);
    if (thread == 0u) {
        waitingCount = 0u;
    }
    // Both kinds of ray are in one loop, so that the code that follows them is there only once.
    ivec2 inTile = 2 * ivec2(gl_LocalInvocationID.xy);
    bool busy = true;
    for (uint done = 0u;; done += THREADS) {
        Receiver receiver = receiverAt(corner + inTile);
        vec4 light = busy && receiver.sunward ? traceSun(corner + inTile, receiver) : vec4(0);
        if (busy && all(lessThan(inTile, TILE)) && inPicture(corner + inTile)) {
            imageStore(shadow, corner + inTile, light);
        }
        if (done == 0u) {
            gridLight[thread] = light;
            gridPlace[thread] = vec4(receiver.position, receiver.sunward);
            barrier();
            interpolate(corner);
            barrier();
        }
        if (LOW || done >= waitingCount) {
            return;
        }
        busy = done + thread < waitingCount;
        uint word = busy ? waiting[done + thread] : 0u;
        inTile = ivec2(word & 0xFFu, word >> 8);
    }
}
