name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # ReleaseTest reads the commit of the last release.
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Check and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: mvn -B -ntp --fail-at-end -Pinstalled install

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Install the libraries
        run: mvn -B -ntp -DskipTests install
      # Its test needs a Vulkan driver, which a hosted runner may lack.
      - name: Bundle the starter
        run: mvn -B -ntp -DskipTests package ragnavoxel:bundle
        working-directory: examples/starter
      - uses: actions/upload-artifact@v4
        with:
          name: starter-${{ matrix.os }}
          path: examples/starter/target/bundle/starter-*
          if-no-files-found: error
