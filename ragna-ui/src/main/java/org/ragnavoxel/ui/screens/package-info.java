/** Screens that most games need, ready to open: options, save slots and loading. */
package org.ragnavoxel.ui.screens;
