# Lists the app's stacks for the other workflows, in the order of their deploys.
name: List the stacks
on:
  workflow_call:
    outputs:
      stacks:
        value: ${{ jobs.list.outputs.stacks }}

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      stacks: ${{ steps.list.outputs.stacks }}
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: ./.github/actions/setup
        with:
          git-credentials: ${{ secrets.GIT_CREDENTIALS }}
          chart-credentials: ${{ secrets.CHART_CREDENTIALS }}
      - id: list
        run: npx cdktf-devspace ci stacks
