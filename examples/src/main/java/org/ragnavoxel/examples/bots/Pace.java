package org.ragnavoxel.examples.bots;

/** How hard the bots play. */
enum Pace {
    /** They stroll close together, and dig and blast half as often. */
    CALM(1.5, 4, 10, 120, 12, 0.25),

    BUSY(4, 4, 5, 60, 24, 0.5),

    /** They dig in passing, and never stop. */
    RESTLESS(4, 0, 5, 60, 24, 1);

    final double metresPerSecond;

    /** A bot stays this long at each place, and does all its digging there. */
    final double staySeconds;

    final double secondsPerDig;
    final double secondsPerBlast;

    /** How far from its group's point a bot goes, along each axis. */
    final double roamingMetres;

    /** The speed of that point. */
    final double driftMetresPerSecond;

    Pace(
            double metresPerSecond,
            double staySeconds,
            double secondsPerDig,
            double secondsPerBlast,
            double roamingMetres,
            double driftMetresPerSecond) {
        this.metresPerSecond = metresPerSecond;
        this.staySeconds = staySeconds;
        this.secondsPerDig = secondsPerDig;
        this.secondsPerBlast = secondsPerBlast;
        this.roamingMetres = roamingMetres;
        this.driftMetresPerSecond = driftMetresPerSecond;
    }
}
