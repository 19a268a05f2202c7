# Builds the release on Linux, and runs the curve tests on its tarballs on real machines of each platform.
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
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: npm run release
      - uses: actions/upload-artifact@v4
        with:
          name: tarballs
          path: curvecraft-*.tgz
          if-no-files-found: error

  test:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: macos-15, addon: darwin-arm64 }
          - { runner: macos-15-intel, addon: darwin-x64 }
          - { runner: windows-2025, addon: win32-x64 }
          - { runner: windows-11-arm, addon: win32-arm64 }
          - { runner: ubuntu-24.04-arm, addon: linux-arm64-gnu }
          - { runner: ubuntu-24.04, addon: linux-x64-gnu }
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
          name: tarballs
      - run: npm ci --ignore-scripts
      - run: npm run test:platforms -- --tarball curvecraft-[0-9]*.tgz curvecraft-${{ matrix.addon }}-*.tgz
