// Finds the points of each lamp's ball that shadow rays aim at. They are pulled in to what its
// middle can see, so a ball that pokes through a wall or a shade lights nothing beyond it.

#include "lamps.glsl"

void main() {
    uint index = gl_WorkGroupID.x * GROUP_WIDTH * GROUP_HEIGHT + gl_LocalInvocationIndex;
    uint lamp = index / LAMP_PASS_BULB_POINTS;
    if (lamp >= frame.lampCount) {
        return;
    }
    // A Fibonacci spiral, turned anew in each frame.
    float point = float(index % LAMP_PASS_BULB_POINTS);
    vec2 spiral = vec2(point / LAMP_PASS_BULB_POINTS, point * 0.618034);
    vec3 direction =
            onSphere(fract(spiral + dither(ivec2(0), frame.number) / vec2(LAMP_PASS_BULB_POINTS, 1)));
    // Off the middle, so that a lamp which lies right on a wall is outside it on one side.
    vec3 start = lamps[lamp].position + 0.02 * direction;

    int holder = NO_HOLDER;
    Hit around = trace(start, direction, 1e-3, 1, true);
    if (around.found) {
        bool glows = materialAt(materialIndexOf(around)).emission > 0.0;
        holder = glows ? GLOWING_HOLDER : around.instance;
    }
    float radius = lamps[lamp].extent.x;
    Hit hit = follow(start, direction, radius + 0.1, 64, false, RAY_SHADOW, Bulb(0.0, holder));
    float clear = hit.lost ? 0.0 : max(hit.distance - 0.1, 0.0);
    bulbPoints[index] = BulbPoint(direction * clear, holder);
}
