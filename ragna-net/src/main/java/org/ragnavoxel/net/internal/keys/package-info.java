/** Makes certificates and their fingerprints. */
package org.ragnavoxel.net.internal.keys;
