package org.ragnavoxel.testing;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestWatcher;
import org.opentest4j.TestAbortedException;

/**
 * Off Linux, skips a test that the engine has refused for want of a Vulkan driver or of the
 * validation layers, in this JVM or in a child. Everywhere, prints why a test was skipped, which
 * Maven does not. It is compiled into the tests of every module.
 */
public final class Skips
        implements TestExecutionExceptionHandler,
                LifecycleMethodExecutionExceptionHandler,
                TestWatcher {
    /** Returns what a test that failed on a system is to throw. */
    public static Throwable judge(Throwable failure, OS system) {
        if (system == OS.LINUX) {
            return failure;
        }
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        if (trace.toString().contains("Ragnavoxel needs a driver with Vulkan")) {
            return new TestAbortedException("Needs a driver with Vulkan 1.3");
        }
        if (trace.toString().contains("Validation was asked for, but")) {
            return new TestAbortedException("Needs the validation layers of the Vulkan SDK");
        }
        return failure;
    }

    @Override
    public void handleTestExecutionException(ExtensionContext test, Throwable failure)
            throws Throwable {
        Throwable outcome = judge(failure, OS.current());
        if (outcome instanceof TestAbortedException) {
            say(test, outcome.getMessage());
        }
        throw outcome;
    }

    @Override
    public void handleBeforeAllMethodExecutionException(ExtensionContext test, Throwable failure)
            throws Throwable {
        handleTestExecutionException(test, failure);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext test, Throwable failure)
            throws Throwable {
        handleTestExecutionException(test, failure);
    }

    /** What a skipped test never opened cannot be closed. */
    @Override
    public void handleAfterEachMethodExecutionException(ExtensionContext test, Throwable failure)
            throws Throwable {
        if (OS.LINUX.isCurrentOs()
                || !(test.getExecutionException().orElse(null) instanceof TestAbortedException)) {
            throw failure;
        }
    }

    @Override
    public void handleAfterAllMethodExecutionException(ExtensionContext test, Throwable failure)
            throws Throwable {
        handleAfterEachMethodExecutionException(test, failure);
    }

    @Override
    public void testDisabled(ExtensionContext test, Optional<String> reason) {
        say(test, reason.orElse("Disabled"));
    }

    private static void say(ExtensionContext test, String reason) {
        String method = test.getTestMethod().map(one -> "." + one.getName()).orElse("");
        System.out.println(
                "Skipped " + test.getRequiredTestClass().getSimpleName() + method + ": " + reason);
    }
}
