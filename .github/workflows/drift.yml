# Fails when an object was edited or deleted outside Terraform. See ci.md in cdktf-devspace's manual.
name: Drift
on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  actions: read # for run-stack.yml
  contents: read

jobs:
  stacks:
    uses: ./.github/workflows/list-stacks.yml
    secrets: inherit

  drift:
    name: ${{ matrix.stack }}
    needs: stacks
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.stacks.outputs.stacks) }}
    uses: ./.github/workflows/run-stack.yml
    with:
      task: drift
      stack: ${{ matrix.stack }}
      environment: ${{ matrix.environment }}
      suffix: ${{ matrix.suffix }}
    secrets: inherit
