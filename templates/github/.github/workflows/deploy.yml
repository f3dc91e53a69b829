# Reviews and deploys main, one stack after the other. See ci.md in cdktf-devspace's manual.
name: Deploy
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# A deploy is never cancelled halfway. The next one waits.
concurrency:
  group: deploy
  cancel-in-progress: false

jobs:
  stacks:
    if: github.ref == 'refs/heads/main'
    uses: ./.github/workflows/list-stacks.yml

  deploy:
    name: ${{ matrix.stack }}
    needs: stacks
    strategy:
      max-parallel: 1
      fail-fast: true
      matrix:
        include: ${{ fromJSON(needs.stacks.outputs.stacks) }}
    uses: ./.github/workflows/run-stack.yml
    with: { task: deploy, stack: "${{ matrix.stack }}", environment: "${{ matrix.environment }}" }
    secrets: inherit
