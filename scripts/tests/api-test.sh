#!/usr/bin/env bash
# Tests the check of the API with the real Maven, on two tiny libraries under the project's own pom.
set -euo pipefail
# shellcheck source=scripts/tests/harness.sh
source "$(dirname -- "$0")/harness.sh"
# shellcheck source=scripts/lib/common.sh
source "$SCRIPTS/lib/common.sh"
# shellcheck source=scripts/lib/api.sh
source "$SCRIPTS/lib/api.sh"

require_jdk
require_maven
checkout=$ROOT
ROOT=$(mktemp -d)
trap 'rm -rf "$ROOT"' EXIT
cd "$ROOT"
cp -R "$checkout/.mvn" .

name_baseline() {
    sed -e "s|<api.baseline>.*</api.baseline>|<api.baseline>$1</api.baseline>|" -e '/<module>/d' \
        -e 's|<modules>|&<module>kept</module><module>broken</module>|' "$checkout/pom.xml" >pom.xml
}

# library NAME API INTERNALS, where the last two are the members of a class each.
library() {
    local java=$1/src/main/java
    mkdir -p "$java/$1/internal/deep"
    echo "<project><modelVersion>4.0.0</modelVersion><artifactId>$1</artifactId>
        $(sed -n '/<parent>/,/<\/parent>/p' "$checkout/ragna-core/pom.xml")</project>" >"$1/pom.xml"
    echo "module $1 { exports $1; }" >"$java/module-info.java"
    echo "package $1; public final class Api { private Api() {} $2 }" >"$java/$1/Api.java"
    echo "package $1.internal; public class Inner { $3 }" >"$java/$1/internal/Inner.java"
    echo "package $1.internal.deep; public class Inner { $3 }" >"$java/$1/internal/deep/Inner.java"
}

dig='public void dig() {}'
library kept "$dig" "$dig"
library broken "$dig" "$dig"
name_baseline ''
git init -q . 2>/dev/null
git add .
git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -q --no-verify -m Release

expect_in "$(prepare_api_baseline 2>&1)" "names no commit"

name_baseline 0123abc
if said=$(prepare_api_baseline 2>&1); then fail "a missing commit passed"; fi
expect_in "$said" "0123abc, which this checkout lacks"
mv .git history
expect_in "$(prepare_api_baseline 2>&1)" "this copy has no history"
mv history .git

name_baseline "$(git rev-parse HEAD)"
expect_in "$(prepare_api_baseline 2>&1)" "no library's source has changed"
library kept "$dig public void fill() {}" ''
library broken 'public void dig(int depth) {}' "$dig"
expect_in "$(prepare_api_baseline 2>&1)" "is compared with that of"
if said=$(maven -Dmaven.test.skip=true -Dmaven.javadoc.skip=true verify 2>&1); then fail "a removed method passed"; fi
expect_in "$said" "on project broken"
expect_in "$said" "broken.Api.dig():METHOD_REMOVED"
expect_in "$(cat kept/target/japicmp/*.diff)" "fill()"

echo "${0##*/}: passed"
