# Reviews every stack for a pull request, and keeps one comment up to date. See ci.md in cdktf-devspace's manual.
name: Review
on: pull_request

permissions:
  actions: read # for run-stack.yml
  contents: read

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  stacks:
    # A review runs the pull request's code with secrets, so only branches of this repository get one.
    if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
    uses: ./.github/workflows/list-stacks.yml
    secrets: inherit

  review:
    name: ${{ matrix.stack }}
    needs: stacks
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.stacks.outputs.stacks) }}
    uses: ./.github/workflows/run-stack.yml
    with:
      task: review
      stack: ${{ matrix.stack }}
      environment: ${{ matrix.environment }}
      suffix: ${{ matrix.suffix }}
    secrets: inherit

  comment:
    needs: [stacks, review]
    if: ${{ !cancelled() && needs.stacks.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: ./.github/actions/setup
        with:
          git-credentials: ${{ secrets.GIT_CREDENTIALS }}
          chart-credentials: ${{ secrets.CHART_CREDENTIALS }}
      - uses: actions/download-artifact@v8
        with: { pattern: review-*, merge-multiple: true, path: devspace-reviews }
      - run: npx cdktf-devspace ci comment
        env:
          GITHUB_TOKEN: ${{ github.token }}
