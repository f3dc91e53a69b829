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
      - run: bash .ci/run
