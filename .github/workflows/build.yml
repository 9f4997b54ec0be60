name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  # Linux binaries come from zig, because the runners' own compilers would tie them to a recent glibc.
  linux-binaries:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm ci --ignore-scripts
      - name: Install zig
        run: |
          "$CONDA/bin/conda" create -q -y -p "$RUNNER_TEMP/zig" --override-channels -c conda-forge zig=0.15.2
          echo "ZIG=$RUNNER_TEMP/zig/bin/zig" >> "$GITHUB_ENV"
      - run: npm run prebuilds:all -- linux-x64 linux-arm64 linux-x64-musl
      - uses: actions/upload-artifact@v4
        with:
          name: prebuilds-linux
          path: prebuilds
          if-no-files-found: error

  linux:
    needs: linux-binaries
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
        node: [20, latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/download-artifact@v5
        with:
          name: prebuilds-linux
          path: prebuilds
      - run: npm test
        env:
          PREBUILDS_ONLY: 1
      - run: npm run test:package

  package-managers:
    needs: linux-binaries
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          name: prebuilds-linux
          path: prebuilds
      - run: npm ci --ignore-scripts
      - run: npm run test:managers
      - run: npm run test:git-install

  musl:
    needs: linux-binaries
    runs-on: ubuntu-24.04
    container: node:20-alpine
    defaults:
      run:
        shell: sh
    steps:
      - run: apk add git && git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: prebuilds-linux
          path: prebuilds
      - run: npm ci --ignore-scripts
      - run: npm run test:package

  macos-and-windows:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm ci --ignore-scripts
      - run: npm run prebuilds
      - run: npm run test:package
      - run: npm test
        env:
          PREBUILDS_ONLY: 1
      - uses: actions/upload-artifact@v4
        with:
          name: prebuilds-${{ matrix.os }}
          path: prebuilds
          if-no-files-found: error

  # The first release is this job's tarball, published by hand.
  pack:
    needs: [checks, linux, package-managers, musl, macos-and-windows]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          pattern: prebuilds-*
          merge-multiple: true
          path: prebuilds
      - run: npm ci --ignore-scripts
      - uses: mamba-org/setup-micromamba@v2
      - run: npm run build:wasm
      - run: npm run test:package
      - run: npm run prepare && npm run test:bundlers
      - name: Name the repository, which provenance demands
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      # Publishing a tarball runs no script, so the check for a missing binary is made here.
      - run: npm run prepublishOnly && npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: featherparse-*.tgz
          if-no-files-found: error

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: pack
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
    steps:
      # Trusted publishing needs npm 11.5.1 or later.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          name: package
      - name: Publish the version that the tag names
        run: npm publish "./featherparse-${GITHUB_REF_NAME#v}.tgz" --provenance --access public

  publish-languages:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Name the repository, which provenance demands
        run: |
          for folder in languages/*; do
            npm pkg set --prefix "$folder" repository.type=git "repository.directory=$folder" \
              "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          done
      - run: node scripts/languages/publish.mjs --provenance
