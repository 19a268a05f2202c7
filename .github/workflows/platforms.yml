# Builds the release on Linux, and runs the curve tests on its tarball on real machines of each platform.
name: Platforms

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: npm run release
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: curvecraft-*.tgz
          if-no-files-found: error

  test:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel, windows-2025, ubuntu-24.04-arm, ubuntu-24.04]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: tarball
      - run: npm ci --ignore-scripts
      - run: npm run test:platforms -- --tarball curvecraft-*.tgz
