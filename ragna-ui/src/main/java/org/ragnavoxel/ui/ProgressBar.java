package org.ragnavoxel.ui;

import java.util.function.DoubleSupplier;
import org.ragnavoxel.ui.Theme.Role;

/** A bar that is filled to a share, for progress, health and the like. */
public final class ProgressBar extends Leaf<ProgressBar> {
    private double share;
    private int argb;

    /** Makes a bar that is filled to a share from 0 to 1. */
    public ProgressBar(double share) {
        setValue(share);
    }

    /** Makes a bar that asks for its share in each frame. */
    public ProgressBar(DoubleSupplier share) {
        onUpdate(bar -> bar.setValue(share.getAsDouble()));
    }

    /** Returns the share. */
    public double value() {
        return share;
    }

    /** Sets the share, within 0 to 1. NaN, which 0 of 0 gives, counts as 0. */
    public ProgressBar setValue(double share) {
        double within = share > 0 ? Math.min(share, 1) : 0;
        if (within != this.share) {
            touch();
            this.share = within;
        }
        return this;
    }

    /** Fills it with a colour that is given as 0xAARRGGBB, in place of the accent. */
    public ProgressBar colour(int argb) {
        touch();
        this.argb = argb;
        return this;
    }

    @Override
    float widthWithin(float room) {
        return theme().size(220);
    }

    @Override
    float heightAt(float width) {
        return theme().size(10);
    }

    @Override
    void paint(Painter painter) {
        painter.fill(this, painter.theme.colour(Role.BORDER));
        painter.clipTo(x, y, (float) (width * share), height);
        painter.fill(this, argb != 0 ? argb : painter.theme.colour(Role.ACCENT));
        painter.unclip();
    }
}
