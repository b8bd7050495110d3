#!/usr/bin/env bash
# Starts the game on the runtime beside this file. JAVA_OPTS adds or overrides JVM flags.
set -euo pipefail
self=${BASH_SOURCE[0]}
while [[ -L $self ]]; do
    link=$(readlink "$self")
    if [[ $link == /* ]]; then self=$link; else self=$(dirname -- "$self")/$link; fi
done
here=$(CDPATH='' cd -P -- "$(dirname -- "$self")" && pwd)
# shellcheck source=scripts/lib/launch.sh
source "$here/lib/launch.sh"
launch "$here/runtime/bin/java" "$here/lib" @MAIN_CLASS@ "$@"
