package org.ragnavoxel.maven;

import java.io.IOException;

/** A bundle cannot be made as it was asked for. The message names the cause and the remedy. */
final class BundleException extends IOException {
    private static final long serialVersionUID = 1;

    BundleException(String message) {
        super(message);
    }
}
