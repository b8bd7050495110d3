package org.ragnavoxel.net;

/** Marks a replicated component that is sent to its entity's {@link Owner} alone. */
public interface OwnerOnly {}
