package org.ragnavoxel.ui;

import java.util.Objects;
import org.ragnavoxel.overlay.OverlayImage;

/** An image, as large as fits without changing its shape. Unless sized, it has the image's size. */
public final class ImageView extends Leaf<ImageView> {
    private OverlayImage image;
    private int tint = 0xFFFFFFFF;

    /** Makes a view of an image. */
    public ImageView(OverlayImage image) {
        this.image = Objects.requireNonNull(image, "image");
    }

    /** Replaces the image. */
    public ImageView setImage(OverlayImage image) {
        touch();
        this.image = Objects.requireNonNull(image, "image");
        resized();
        return this;
    }

    /** Multiplies the image's colours and alpha by a colour that is given as 0xAARRGGBB. */
    public ImageView tint(int argb) {
        touch();
        tint = argb;
        return this;
    }

    @Override
    boolean shrinksInRow() {
        return false;
    }

    @Override
    float widthWithin(float room) {
        float fixed = style.get(FlexProperty.HEIGHT);
        return fixed > 0 ? fixed * image.width() / image.height() : image.width();
    }

    @Override
    float heightAt(float width) {
        float shown = style.isChosen(FlexProperty.WIDTH) ? width : Math.min(width, image.width());
        return shown * image.height() / image.width();
    }

    @Override
    void paint(Painter painter) {
        float zoom = Math.min(width / image.width(), height / image.height());
        float across = zoom * image.width();
        float down = zoom * image.height();
        painter.overlay.image(
                image, x + (width - across) / 2, y + (height - down) / 2, across, down, tint);
    }
}
