package org.ragnavoxel.examples.game.tours;

/** Touches nothing. */
record StillTour(int steps) implements Tour {
    /** Returns enough steps for percentiles on a GPU, and a few where a CPU draws. */
    static int stepsFor(String device) {
        return device.matches("(?i).*(llvmpipe|swiftshader|basic render).*") ? 3 : 240;
    }

    @Override
    public void steer(int step) {}
}
