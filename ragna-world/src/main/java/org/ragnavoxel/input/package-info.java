/**
 * The keyboard and the mouse. A game reads {@link org.ragnavoxel.input.Input}, and a test or a
 * replay feeds an {@link org.ragnavoxel.input.InputSink}.
 */
package org.ragnavoxel.input;
