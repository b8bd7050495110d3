package org.ragnavoxel.maven;

import java.io.IOException;
import java.util.List;

/** Runs jdeps, jlink and jpackage. */
interface Tools {
    /** Returns what the tool printed, and throws that if it failed. */
    String run(String tool, List<String> arguments) throws IOException;
}
