# One stage of deploy.yml.
name: Deploy an environment
on:
  workflow_call:
    inputs:
      environment: { type: string, required: true }
      stacks: { type: string, required: true }

permissions:
  contents: read

jobs:
  deploy:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    environment: ${{ inputs.environment }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: node scripts/ci/deploy.js "$STACKS"
        env:
          STACKS: ${{ inputs.stacks }}
          TF_VAR_devspace_token: ${{ secrets.TF_VAR_devspace_token }}
          TF_VAR_cluster_ca_data: ${{ secrets.TF_VAR_cluster_ca_data }}
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
          # Add a line for each Secret.variable of your stacks.
