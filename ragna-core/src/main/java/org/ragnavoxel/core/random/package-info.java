/** Hashes and random numbers that are the same on every machine. */
package org.ragnavoxel.core.random;
