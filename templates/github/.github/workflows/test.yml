# Checks the types and runs the tests, with no access to the cloud or the state.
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
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: ./.github/actions/setup
        with:
          git-credentials: ${{ secrets.GIT_CREDENTIALS }}
          chart-credentials: ${{ secrets.CHART_CREDENTIALS }}
      - run: npm test
