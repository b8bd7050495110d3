/** Gives players avatars, and predicts and corrects their characters and vehicles. */
package org.ragnavoxel.net.internal.prediction;
