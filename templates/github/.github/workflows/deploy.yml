# Reviews and deploys main, one stack after the other. See ci.md in cdktf-devspace's manual.
name: Deploy
on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      digest:
        description: The digest of the change that you approve. Separate several with spaces
        type: string

permissions:
  actions: read # for run-stack.yml
  contents: read

# A newer run never cancels a deploy halfway. It waits.
concurrency:
  group: deploy
  cancel-in-progress: false

jobs:
  stacks:
    if: github.ref == 'refs/heads/main'
    uses: ./.github/workflows/list-stacks.yml
    secrets: inherit

  deploy:
    name: ${{ matrix.stack }}
    needs: stacks
    strategy:
      max-parallel: 1
      fail-fast: true
      matrix:
        include: ${{ fromJSON(needs.stacks.outputs.stacks) }}
    uses: ./.github/workflows/run-stack.yml
    with:
      task: deploy
      stack: ${{ matrix.stack }}
      environment: ${{ matrix.environment }}
      suffix: ${{ matrix.suffix }}
    secrets: inherit
