package org.ragnavoxel.nav;

/** How an agent is getting on. */
public enum NavStatus {
    /** It has no goal, or its target is not there. */
    IDLE,
    /** It waits for its first path to this goal, and may already be going the likeliest way. */
    PLANNING,
    /** It is on its way. */
    MOVING,
    /** It is at its goal, or has joined the agents that fill that place. */
    ARRIVED,
    /** It goes to, or stands at, the nearest point that it can reach, until a way opens. */
    UNREACHABLE
}
