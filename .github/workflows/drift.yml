# Fails when an object was edited or deleted outside Terraform. See docs/pull-requests.md.
name: Drift
on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  drift:
    name: Drift in ${{ matrix.stack }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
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
      - run: node scripts/ci/drift.js "$STACK"
        env:
          STACK: ${{ matrix.stack }}
          TF_VAR_devspace_token: ${{ secrets.TF_VAR_devspace_token }}
          TF_VAR_cluster_ca_data: ${{ secrets.TF_VAR_cluster_ca_data }}
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
          # Add a line for each Secret.variable of your stacks.
