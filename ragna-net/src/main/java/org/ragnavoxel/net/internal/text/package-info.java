/** Keeps what players write from being anything but text. */
package org.ragnavoxel.net.internal.text;
