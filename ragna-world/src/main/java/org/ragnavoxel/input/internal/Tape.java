package org.ragnavoxel.input.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.InputRecording;
import org.ragnavoxel.input.InputRecording.RecordedFrame;

/**
 * Stands between the devices and the dispatcher, and records or replays. Both start from devices at
 * rest, so that a key which is held at that moment is the same press in each.
 */
final class Tape {
    private final Dispatcher dispatcher;
    private final Bindings bindings;
    private final Runnable forgetPresses;

    /** Follows the real devices during a replay, so that the game gets them back as they are. */
    private @Nullable Dispatcher live;

    private @Nullable InputRecording toReplay;
    private Iterator<RecordedFrame> rest = Collections.emptyIterator();
    private @Nullable RecordedFrame next;
    private final Queue<String> replayedClipboard = new ArrayDeque<>();

    private boolean recording;
    private InputRecording.@Nullable Builder builder;
    private double seconds;
    private final List<InputEvent> events = new ArrayList<>();
    private final List<String> clipboardTexts = new ArrayList<>();

    Tape(Dispatcher dispatcher, Bindings bindings, Runnable forgetPresses) {
        this.dispatcher = dispatcher;
        this.bindings = bindings;
        this.forgetPresses = forgetPresses;
    }

    void startRecording() {
        if (recording) {
            throw new IllegalStateException("The input is being recorded already");
        }
        recording = true;
    }

    InputRecording stopRecording() {
        if (!recording) {
            throw new IllegalStateException("The input is not being recorded");
        }
        endRecordedFrame();
        InputRecording made =
                (builder == null ? InputRecording.builder(Map.of()) : builder).build();
        builder = null;
        recording = false;
        return made;
    }

    void replay(InputRecording played) {
        toReplay = played;
        rest = played.iterator();
        next = rest.hasNext() ? rest.next() : null;
    }

    boolean isReplaying() {
        return next != null;
    }

    boolean isRunning() {
        return recording || isReplaying();
    }

    OptionalDouble nextSeconds() {
        return next == null ? OptionalDouble.empty() : OptionalDouble.of(next.seconds());
    }

    String readClipboard(String real) {
        String text = replayedClipboard.isEmpty() ? real : replayedClipboard.remove();
        if (builder != null) {
            clipboardTexts.add(text);
        }
        return text;
    }

    /** Changes the events that have arrived for a frame into those that it is to have. */
    void beginFrame(List<InputEvent> arrived, double length) {
        endRecordedFrame();
        replayedClipboard.clear();
        if (next != null) {
            replayFrame(next, arrived);
        } else if (live != null) {
            dispatcher.rest();
            arrived.addAll(0, live.snapshot());
            live = null;
            bindings.borrow(null);
        }
        if (recording && builder == null) {
            restart(dispatcher.snapshot(), arrived);
            builder = InputRecording.builder(bindings.entries());
        }
        if (recording) {
            seconds = length;
            events.addAll(arrived);
        }
    }

    private void replayFrame(RecordedFrame frame, List<InputEvent> arrived) {
        if (live == null) {
            live = dispatcher.twin();
        }
        arrived.forEach(live::dispatch);
        live.shown.clear();
        arrived.clear();
        if (toReplay != null) {
            restart(List.of(), arrived);
            bindings.borrow(toReplay.bindings());
            toReplay = null;
        }
        arrived.addAll(frame.events());
        replayedClipboard.addAll(frame.clipboardTexts());
        next = rest.hasNext() ? rest.next() : null;
    }

    private void restart(List<InputEvent> state, List<InputEvent> arrived) {
        dispatcher.rest();
        forgetPresses.run();
        arrived.addAll(0, state);
    }

    private void endRecordedFrame() {
        if (builder != null) {
            builder.add(new RecordedFrame(seconds, events, clipboardTexts));
            events.clear();
            clipboardTexts.clear();
        }
    }
}
