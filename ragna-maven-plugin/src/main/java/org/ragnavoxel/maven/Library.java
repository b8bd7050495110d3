package org.ragnavoxel.maven;

import java.nio.file.Path;
import java.util.List;

/**
 * A jar that goes into a bundle, with what its POM says.
 *
 * @param id its group and artifact, with a colon between them
 * @param authors empty if the POM names none
 * @param site empty if the POM names none
 */
record Library(
        Path jar, String id, String version, String authors, String site, List<Licence> licences) {
    /** A licence as a POM declares it. Either part may be empty. */
    record Licence(String name, String url) {}
}
