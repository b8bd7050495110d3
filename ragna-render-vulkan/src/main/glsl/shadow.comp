// Sends rays to points of the sun or the moon. A work group first does so from every other pixel of
// every other row, on a grid that shifts from frame to frame, and interpolates between those. Above
// low quality, pixels at an edge then get rays of their own: one for each thread at most,
// since rays that wait for each other are what makes a frame late.

#include "material.glsl"
#include "pixel.glsl"
#include "surface.glsl"
#include "trace.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;
// The light that gets through, and how far the edge of what it lacks may be blurred.
layout(binding = BINDING_SHADOW_OUT, rgba8) uniform writeonly image2D shadow;

const float PASSED_CLOSE_UP = 0.15;

const uint THREADS = GROUP_WIDTH * GROUP_HEIGHT;
const ivec2 TILE = ivec2(SHADOW_PASS_TILE_WIDTH, SHADOW_PASS_TILE_HEIGHT);

const int STEPS = LOW ? 160 : 320;

shared vec4 gridLight[THREADS];
// The position, and 1 if a ray has left from there.
shared vec4 gridPlace[THREADS];
shared uint waiting[THREADS];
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
    // Neighbours on the grid must be spread evenly over the sun, with or without those between.
    vec2 random = dither((pixel >> 1) + 2 * (pixel & 1));
    vec3 direction = normalize(frame.key + SUN_RADIUS * onSphere(random));
    Hit hit = traceShadow(start, direction, HORIZON, STEPS);
    // Only a ray that runs along a wall uses up its steps, and the wall may well carry a roof.
    hit.through *= float(!hit.lost);
    // The light under a crown has come through gaps, which only distance blends. Close up, as under
    // grass and flowers, a leaf casts a dark and sharp shadow. Leaves pass light among themselves.
    if (!materialOf(receiver.surface).leafy) {
        hit.through *= mix(PASSED_CLOSE_UP, 1.0, smoothstep(0.5, 2.0, hit.foliageAt * METRES));
        hit.distance = min(hit.distance, hit.foliageAt);
    }
    float penumbraPixels = hit.distance * SUN_RADIUS / pixelSizeOf(receiver.surface);
    return vec4(hit.through, saturate(penumbraPixels / 3.0) * (1.0 - least(hit.through)));
}

// The thread's own pixel, and from 1 to 3 those after it.
ivec2 inTileAt(uint i) {
    return 2 * ivec2(gl_LocalInvocationID.xy) + ivec2(i & 1u, i >> 1);
}

void store(ivec2 corner, ivec2 inTile, vec4 light) {
    if (all(lessThan(inTile, TILE)) && inPicture(corner + inTile)) {
        imageStore(shadow, corner + inTile, light);
    }
}

// Returns whether the pixel would gain by a ray of its own. Leaves hide any edge.
bool interpolate(ivec2 corner, uint i, out vec4 light) {
    light = vec4(0);
    if (any(greaterThanEqual(inTileAt(i), TILE)) || !inPicture(corner + inTileAt(i))) {
        return false;
    }
    Receiver receiver = receiverAt(corner + inTileAt(i));
    float slack = 2.0 * max(frame.cellPixels, 1.0) * pixelSizeOf(receiver.surface);
    float total = 0.0;
    bool alike = true;
    vec3 low = vec3(1);
    vec3 high = vec3(0);
    for (uint k = 0u; k < 4u; k++) {
        uint other = gl_LocalInvocationIndex + (k & 1u) + (k >> 1) * GROUP_WIDTH;
        vec4 its = gridLight[other];
        bool level = gridPlace[other].w > 0.0
                && abs(dot(gridPlace[other].xyz - receiver.position, receiver.slope)) < slack;
        // A pixel on one of the grid's lines lies between two of the four.
        float weight = (level ? 1.0 : 1e-3) * ((k & ~i) == 0u ? 1.0 : 0.03);
        light += weight * its;
        total += weight;
        alike = alike && level;
        low = min(low, its.rgb);
        high = max(high, its.rgb);
    }
    light *= float(receiver.sunward) / total;
    return !LOW && receiver.sunward && !materialOf(receiver.surface).leafy
            && (!alike || greatest(high - low) > 0.1);
}

// Fills in the pixels between the grid's, and returns the one that this thread is to trace, if any.
// Where there are too many, the three kinds of them take turns.
bool chooseSecond(ivec2 corner, uint turn, out ivec2 inTile) {
    vec4 lights[4];
    uint wanted = 0u;
    for (uint i = 1u; i < 4u; i++) {
        wanted |= uint(interpolate(corner, i, lights[i])) << i;
    }
    uint at = atomicAdd(waitingCount, uint(bitCount(wanted)));
    barrier();
    bool crowded = waitingCount > THREADS;
    wanted &= crowded ? 2u << (turn % 3u) : ~0u;
    for (uint i = 1u; i < 4u; i++) {
        if ((wanted >> i & 1u) == 0u) {
            store(corner, inTileAt(i), lights[i]);
        } else if (!crowded) {
            waiting[at++] = uint(inTileAt(i).x | (inTileAt(i).y << 8));
        }
    }
    barrier();
    uint word = waiting[gl_LocalInvocationIndex];
    inTile = crowded ? inTileAt(1u + turn % 3u) : ivec2(word & 0xFFu, (word >> 8) & 0xFFu);
    return crowded ? wanted != 0u : gl_LocalInvocationIndex < waitingCount;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint turn = ON(EFFECT_ANTI_ALIASING) ? frame.number : 0u;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * TILE - ivec2(turn & 1u, (turn ^ (turn >> 1)) & 1u);
    if (thread == 0u) {
        waitingCount = 0u;
    }
    // Both rays are in one loop, so that the code that follows them is there only once.
    ivec2 inTile = inTileAt(0u);
    bool busy = true;
    for (bool first = true;; first = false) {
        Receiver receiver = receiverAt(corner + inTile);
        vec4 light = busy && receiver.sunward ? traceSun(corner + inTile, receiver) : vec4(0);
        if (busy) {
            store(corner, inTile, light);
        }
        if (!first) {
            return;
        }
        gridLight[thread] = light;
        gridPlace[thread] = vec4(receiver.position, receiver.sunward);
        barrier();
        busy = chooseSecond(corner, turn, inTile);
        if (LOW || waitingCount == 0u) {
            return;
        }
    }
}
