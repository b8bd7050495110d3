package org.ragnavoxel.ui;

import java.util.Arrays;
import org.ragnavoxel.overlay.Font;
import org.ragnavoxel.overlay.TextStyle;

/** The colours, fonts and sizes of all widgets. Immutable. */
public final class Theme {
    /** What a colour is used for. Later releases may add constants. */
    public enum Role {
        /** Lies over the game behind a modal screen. */
        BACKDROP(0x99070A10, 0x80202632),
        /** Cards, dialogs and pop-ups. */
        SURFACE(0xFF1B202A, 0xFFF7F8FA),
        /** What stands out from a surface, such as a button. */
        CONTROL(0xFF2E3644, 0xFFE1E5EC),
        /** What is set into a surface, such as a text field. */
        FIELD(0xFF11151C, 0xFFFFFFFF),
        /** Outlines, and the empty part of a slider. */
        BORDER(0xFF3B4556, 0xFFC5CCD8),
        /** Most text. */
        TEXT(0xFFEDF0F5, 0xFF1A202B),
        /** Hints and secondary text. */
        MUTED(0xFF9BA6B8, 0xFF5C677A),
        /** What is chosen, filled or most important. */
        ACCENT(0xFF2F74E0, 0xFF2563D0),
        /** Text and marks on the accent. */
        ON_ACCENT(0xFFFFFFFF, 0xFFFFFFFF),
        /** The ring around what the keys act on. */
        FOCUS(0xFFB4D2FF, 0xFF0F2A5C),
        /** Errors. */
        DANGER(0xFFF2766B, 0xFFC0342A);

        private final int dark;
        private final int light;

        Role(int dark, int light) {
            this.dark = dark;
            this.light = light;
        }
    }

    private static final float DEFAULT_TEXT_SIZE = 15;
    private static final float DEFAULT_RADIUS = 6;

    final TextStyle body;
    final TextStyle strong;
    final TextStyle heading;
    final TextStyle small;

    private final int[] colours;
    private final float cornerRadius;

    private Theme(int[] colours, Font regular, Font bold, float textSize, float cornerRadius) {
        if (!(textSize >= 6 && textSize <= 200 && cornerRadius >= 0 && cornerRadius <= 200)) {
            throw new IllegalArgumentException(
                    "A theme needs a text size from 6 to 200 and a corner radius from 0 to 200, not %s and %s"
                            .formatted(textSize, cornerRadius));
        }
        this.colours = colours;
        this.cornerRadius = cornerRadius;
        body = TextStyle.of(textSize).withFont(regular);
        strong = body.withFont(bold);
        heading = strong.withSize(Math.round(1.45f * textSize));
        small = body.withSize(Math.round(0.85f * textSize));
    }

    /** Returns the default theme, with light text on slate. */
    public static Theme dark() {
        return of(Arrays.stream(Role.values()).mapToInt(role -> role.dark).toArray());
    }

    /** Returns a theme with dark text on white. */
    public static Theme light() {
        return of(Arrays.stream(Role.values()).mapToInt(role -> role.light).toArray());
    }

    private static Theme of(int[] colours) {
        return new Theme(colours, Font.regular(), Font.bold(), DEFAULT_TEXT_SIZE, DEFAULT_RADIUS);
    }

    /** Returns a copy with another colour, as 0xAARRGGBB. */
    public Theme withColour(Role role, int argb) {
        int[] changed = colours.clone();
        changed[indexOf(role)] = argb;
        return new Theme(changed, body.font(), strong.font(), body.size(), cornerRadius);
    }

    /** Returns a copy with other fonts. */
    public Theme withFonts(Font regular, Font bold) {
        return new Theme(colours, regular, bold, body.size(), cornerRadius);
    }

    /** Returns a copy with another size of text than 15. The sizes of controls follow it. */
    public Theme withTextSize(float pixels) {
        return new Theme(colours, body.font(), strong.font(), pixels, cornerRadius);
    }

    /** Returns a copy whose controls have another radius at their corners than 6. */
    public Theme withCornerRadius(float pixels) {
        return new Theme(colours, body.font(), strong.font(), body.size(), pixels);
    }

    /** Returns a colour as 0xAARRGGBB. */
    public int colour(Role role) {
        return colours[indexOf(role)];
    }

    /** Returns the style of running text. */
    public TextStyle text() {
        return body.withColour(colour(Role.TEXT));
    }

    /** Returns the radius at the corners of controls. */
    public float cornerRadius() {
        return cornerRadius;
    }

    /** Returns a length that is given for the default size of text, in whole pixels. */
    float size(float pixels) {
        return Math.max(1, Math.round(pixels * body.size() / DEFAULT_TEXT_SIZE));
    }

    float controlHeight() {
        return size(36);
    }

    /** Returns the room between a control's edge and its text. */
    float inset() {
        return size(12);
    }

    @SuppressWarnings("EnumOrdinal") // The table is never stored.
    private static int indexOf(Role role) {
        return role.ordinal();
    }
}
