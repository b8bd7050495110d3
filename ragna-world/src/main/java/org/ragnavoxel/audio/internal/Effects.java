package org.ragnavoxel.audio.internal;

import static org.lwjgl.openal.AL10.alSourcei;
import static org.lwjgl.openal.AL11.alSource3i;
import static org.lwjgl.openal.EXTEfx.*;

/** A device's low-pass filter and its reverb (EFX). Each call needs the context to be current. */
final class Effects {
    private static final double GLIDE_SECONDS = 0.2;
    private static final double SOUND_METRES_A_SECOND = 343;

    /**
     * The reverb fades over to a new size, so it is left alone until the room has changed by this.
     */
    private static final double CHANGE = 0.15;

    // A source copies a filter's values, so one serves all.
    private final int filter = alGenFilters();
    private final int reverb = alGenEffects();
    private final int slot = alGenAuxiliaryEffectSlots();
    private Room shaped = Room.OPEN;
    private double level;

    Effects() {
        alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
        alEffecti(reverb, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        alAuxiliaryEffectSlotf(slot, AL_EFFECTSLOT_GAIN, 0);
    }

    void apply(Playback voice) {
        alFilterf(filter, AL_LOWPASS_GAINHF, voice.muffling.gain());
        alSourcei(voice.source, AL_DIRECT_FILTER, filter);
        alSource3i(
                voice.source,
                AL_AUXILIARY_SEND_FILTER,
                voice.acoustic ? slot : AL_EFFECTSLOT_NULL,
                0,
                filter);
    }

    /** The slot has no effect, and costs nothing, until the first room. */
    void setRoom(Room room, double seconds) {
        if (room.enclosure() > 0
                && (differ(room.decaySeconds(), shaped.decaySeconds())
                        || differ(room.metres(), shaped.metres()))) {
            level = shaped.enclosure() == 0 ? room.enclosure() : level;
            shaped = room;
            double delay = room.metres() / SOUND_METRES_A_SECOND;
            set(
                    AL_REVERB_DECAY_TIME,
                    room.decaySeconds(),
                    AL_REVERB_MIN_DECAY_TIME,
                    AL_REVERB_MAX_DECAY_TIME);
            set(AL_REVERB_REFLECTIONS_DELAY, delay, 0, AL_REVERB_MAX_REFLECTIONS_DELAY);
            set(AL_REVERB_LATE_REVERB_DELAY, delay / 2, 0, AL_REVERB_MAX_LATE_REVERB_DELAY);
            // A small room rings, and one of a few metres has dense echoes.
            set(AL_REVERB_DENSITY, Math.pow(room.metres(), 3) / 16, 0, 1);
            alAuxiliaryEffectSloti(slot, AL_EFFECTSLOT_EFFECT, reverb);
        }
        level += (room.enclosure() - level) * -Math.expm1(-seconds / GLIDE_SECONDS);
        alAuxiliaryEffectSlotf(slot, AL_EFFECTSLOT_GAIN, (float) level);
    }

    private void set(int parameter, double value, float least, float most) {
        alEffectf(reverb, parameter, Math.clamp((float) value, least, most));
    }

    private static boolean differ(double value, double old) {
        return Math.abs(value - old) > CHANGE * old;
    }
}
