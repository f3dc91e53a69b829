# Plans every stack for a pull request, and keeps one comment up to date. See docs/pull-requests.md.
name: Review
on: pull_request

permissions: {}

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  diff:
    name: Diff ${{ matrix.stack }}
    # A plan runs the pull request's code, so only branches of this repository get one.
    if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        include:
          - { stack: dev, environment: dev }
          - { stack: staging, environment: staging }
          - { stack: prod, environment: prod }
          - { stack: prod-workloads, environment: prod }
    environment: ${{ matrix.environment }}-review
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: node scripts/ci/review.js "$STACK" "$RUNNER_TEMP/reports"
        env:
          STACK: ${{ matrix.stack }}
          TF_VAR_devspace_token: ${{ secrets.TF_VAR_devspace_token }}
          TF_VAR_cluster_ca_data: ${{ secrets.TF_VAR_cluster_ca_data }}
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
          # Add a line for each Secret.variable of your stacks.
      # Only the report, which has no secret. A plan file has all of them.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.stack }}
          path: ${{ runner.temp }}/reports/${{ matrix.stack }}.json
          retention-days: 1
          overwrite: true

  comment:
    name: Comment
    needs: diff
    if: ${{ !cancelled() && needs.diff.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v4
        with:
          pattern: report-*
          merge-multiple: true
          path: ${{ runner.temp }}/reports
      - run: node scripts/ci/comment.js "$RUNNER_TEMP/reports"
        env:
          GITHUB_TOKEN: ${{ github.token }}
          DIFF_RESULT: ${{ needs.diff.result }}
