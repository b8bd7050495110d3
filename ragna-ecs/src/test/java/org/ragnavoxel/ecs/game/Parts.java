package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.function.Executable;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.Fields;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.IntColumn;

/** Components as a game has them: in a package of its own, and not public. */
final class Parts {
    static final Fields<FloatColumn> POSITION = Fields.ofFloats(Position.class);
    static final Fields<FloatColumn> VELOCITY = Fields.ofFloats(Velocity.class);
    static final Field<FloatColumn> X = Field.ofFloat(Position.class, "x");
    static final Field<IntColumn> POINTS = Field.ofInt(Health.class, "points");

    private Parts() {}

    record Position(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    record Name(String text) {}

    record Frozen() {}

    record Everything(boolean a, byte b, short c, char d, int e, float f, long g, double h) {}

    static final class Health {
        int points;

        Health(int points) {
            this.points = points;
        }
    }

    static final class Bag {
        final List<String> items = new ArrayList<>();
    }

    static Position at(float x) {
        return new Position(x, 0, 0);
    }

    static void assertFails(Class<? extends Throwable> type, String words, Executable action) {
        String message = assertThrows(type, action).getMessage();
        assertTrue(message.contains(words), message);
    }
}
