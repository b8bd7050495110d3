package org.ragnavoxel.importer.internal.work;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Says why a file is refused, from code that cannot throw a checked exception. */
public final class Refusal extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    public Refusal(String cause) {
        super(cause, new IOException(cause));
    }
}
