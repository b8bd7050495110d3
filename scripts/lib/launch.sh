# shellcheck shell=bash
# Starts a game's JVM.

JVM_OPTIONS=$(dirname -- "${BASH_SOURCE[0]}")/jvm.options

# launch JAVA JARS [JVM FLAG...] CLASS [ARG...]: replaces the shell. JAVA_OPTS adds or overrides flags.
launch() {
    local java=$1 jars=$2 flags=("@$JVM_OPTIONS") extra flag
    shift 2
    # GLFW must run on the process's first thread there.
    if [[ $OSTYPE == darwin* ]]; then flags+=(-XstartOnFirstThread); fi
    read -r -d '' -a extra <<<"${JAVA_OPTS:-}" || true
    # The JVM refuses a heap below the soft limit.
    for flag in ${extra[@]+"${extra[@]}"}; do
        if [[ $flag == -Xmx* ]]; then flags+=("-XX:SoftMaxHeapSize=${flag#-Xmx}"); fi
        flags+=("$flag")
    done
    # No flag turns off the JVM's notice of the vector module. The filter outlives a Ctrl-C, so
    # that what the game says while it shuts down is still shown.
    exec "$java" "${flags[@]}" -cp "$jars/*" "$@" 2> >(
        trap '' INT TERM
        exec grep -a -v -x --line-buffered 'WARNING: Using incubator modules: jdk.incubator.vector' >&2
    )
}
