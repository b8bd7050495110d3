# shellcheck shell=bash
# What every script sources. It defines ROOT, CACHE and these functions, for bash 3.2 and later:
#   require_jdk, require_maven   find or install them; JAVA_HOME and MAVEN are then set
#   require_packages NEED...     installs what is missing from the system
#   build_module MODULE          builds it if its sources changed; JARS is then its folder of jars
#   launch JAVA JARS ARG...      becomes a JVM with the engine's flags

ROOT=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${XDG_CACHE_HOME:-${HOME:-$ROOT/target}/.cache}/ragnavoxel
# The tests of these scripts point this at a made-up machine.
SYSTEM_ROOT=

say() { printf '%s\n' "$*" >&2; }

die() {
    say "$@"
    exit 1
}

# Progress is for a person at a terminal; logs and pipes get errors alone.
progress() { if [[ -t 2 ]]; then say "$@"; fi; }

have() { command -v "$1" >/dev/null 2>&1; }

# Runs a command and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    say "$output"
    return 1
}

# shellcheck source=scripts/lib/packages.sh
source "$ROOT/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/toolchain.sh
source "$ROOT/scripts/lib/toolchain.sh"
# shellcheck source=scripts/lib/build.sh
source "$ROOT/scripts/lib/build.sh"
# shellcheck source=scripts/lib/examples.sh
source "$ROOT/scripts/lib/examples.sh"
# shellcheck source=scripts/lib/launch.sh
source "$ROOT/scripts/lib/launch.sh"
