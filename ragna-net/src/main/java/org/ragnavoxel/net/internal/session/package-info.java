/** Joining, the framing of each tick, the clock and the budget: what all replicators stand on. */
package org.ragnavoxel.net.internal.session;
