/**
 * Sound. {@link org.ragnavoxel.audio.Audio}, which an application gives, plays a {@link
 * org.ragnavoxel.audio.Sound} and returns a {@link org.ragnavoxel.audio.Voice} that steers it.
 */
package org.ragnavoxel.audio;
