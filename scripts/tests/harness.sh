# shellcheck shell=bash
# Runs each function named test_* in a made-up machine: an empty home, a copy of the scripts in a
# project of two modules, and a PATH that holds the basic tools and the test's fakes alone.

SCRIPTS=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# fake NAME [BODY]: a program that records its call in $CALLS and then runs BODY.
fake() { fake_at "$BOX/bin/$1" "${2:-}"; }

fake_at() {
    mkdir -p "${1%/*}"
    printf '#!%s\necho "%s $*" >>"%s"\n%s\n' "$BASH" "${1##*/}" "$CALLS" "${2:-}" >"$1"
    chmod +x "$1"
}

fake_jdk() {
    fake_at "$1/bin/javac"
    fake_at "$1/bin/java" "${3:-}"
    echo "JAVA_VERSION=\"$2\"" >"$1/release"
}

fail() {
    echo "$*" >&2
    exit 1
}

expect_equal() { [[ $1 == "$2" ]] || fail "expected '$2' but got '$1'"; }
expect_in() { [[ $1 == *"$2"* ]] || fail "expected '$2' in '$1'"; }
expect_calls() { expect_equal "$(grep -c -F -e "$1" "$CALLS" || true)" "$2"; }

enter_box() {
    BOX="$1/$2 box"
    CALLS=$BOX/calls
    mkdir -p "$BOX"/{bin,home,system,project/.mvn,project/engine/src/main}
    mkdir -p "$BOX"/project/examples/src/main/java/org/ragnavoxel/examples/{game,samples}
    touch "$CALLS" "$BOX"/project/{,engine/,examples/}pom.xml \
        "$BOX"/project/examples/src/main/java/org/ragnavoxel/examples/{game/Main,samples/Server}.java
    echo Application >"$BOX"/project/examples/src/main/java/org/ragnavoxel/examples/samples/FirstWorld.java
    cp -R "$SCRIPTS" "$BOX/project/scripts"
    unset JAVA_HOME JAVA_OPTS MAVEN_HOME SDKMAN_DIR MAMBA_EXE CONDA_EXE LD_LIBRARY_PATH DISPLAY WAYLAND_DISPLAY
    unset "${!XDG_@}" "${!VK_@}"
    export HOME=$BOX/home PATH=$BOX/bin:$1/tools OSTYPE=linux-gnu
    cd "$BOX" || exit
}

run_tests() {
    local folder tool name run=0 failures=0
    folder=$(CDPATH='' cd -P -- "$(mktemp -d)" && pwd)
    mkdir "$folder/tools"
    ln -s "$BASH" "$folder/tools/bash"
    for tool in cat chmod cksum cp dirname env find grep ln mkdir mv readlink rm sed sleep sort touch tr; do
        ln -s "$(type -P "$tool")" "$folder/tools"
    done
    for name in $(compgen -A function test_); do
        run=$((run + 1))
        (
            set -euo pipefail
            enter_box "$folder" "$name"
            "$name"
        ) >"$folder/output" 2>&1 </dev/null
        # shellcheck disable=SC2181 # A subshell that is a condition would ignore set -e.
        if (($? != 0)); then
            failures=$((failures + 1))
            echo "FAILED $name: $(cat "$folder/output")"
        fi
    done
    rm -rf "$folder"
    echo "${0##*/}: $((run - failures)) of $run passed"
    ((failures == 0))
}
