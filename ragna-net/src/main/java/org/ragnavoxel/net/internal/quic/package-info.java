/**
 * The transport over Netty's QUIC. Its threads do I/O, framing and limits, and never touch a world.
 */
package org.ragnavoxel.net.internal.quic;
