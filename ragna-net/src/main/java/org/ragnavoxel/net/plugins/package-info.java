/** The plugins that give an engine a server or a client. */
package org.ragnavoxel.net.plugins;
