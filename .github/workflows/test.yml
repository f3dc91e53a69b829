# The project's own checks and tests, in the sandbox. They need no secret.
name: Test
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/others]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0 # the upgrade test builds earlier releases
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v3
      - run: bash ${{ matrix.script }}

  unit:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    env:
      COPYFILE_DISABLE: "1" # keeps macOS' tar from adding files of its own to a test's archive
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-node@v7
        with:
          node-version: 20 # the oldest that the package supports
          cache: npm
      - run: npm ci
      - run: npm run test:unit
