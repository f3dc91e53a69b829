# Deploys main to each environment in turn. Approvals are set on the GitHub environments. See docs/pull-requests.md.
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
  dev:
    if: github.ref == 'refs/heads/main'
    uses: ./.github/workflows/deploy-environment.yml
    with: { environment: dev, stacks: dev }
    secrets: inherit
  staging:
    needs: dev
    uses: ./.github/workflows/deploy-environment.yml
    with: { environment: staging, stacks: staging }
    secrets: inherit
  prod:
    needs: staging
    uses: ./.github/workflows/deploy-environment.yml
    with: { environment: prod, stacks: prod prod-workloads }
    secrets: inherit
