# One task for one stack: review, drift, or deploy, which is a review and then the deploy of exactly that change.
name: Run a stack
on:
  workflow_call:
    inputs:
      task: { type: string, required: true }
      stack: { type: string, required: true }
      environment: { type: string, required: true }
      # Where GitHub gives no environments, this ending tells their secrets apart: __PROD.
      suffix: { type: string, required: true }

permissions:
  contents: read

# Each command starts with exec and without npx, because cancelling a job signals only the step's first process.
env:
  STACK: ${{ inputs.stack }}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: ${{ inputs.environment }}-review
    env:
      SUFFIX: ${{ inputs.suffix }}_REVIEW
    outputs:
      digest: ${{ steps.review.outputs.digest }}
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: ./.github/actions/setup
        with:
          git-credentials: ${{ secrets.GIT_CREDENTIALS }}
          chart-credentials: ${{ secrets.CHART_CREDENTIALS }}
      - id: review
        if: inputs.task != 'drift'
        run: exec node_modules/.bin/cdktf-devspace ci review "$STACK"
        env: &secrets
          TF_VAR_devspace_token: ${{ secrets[format('TF_VAR_devspace_token{0}', env.SUFFIX)] || secrets.TF_VAR_devspace_token }}
          TF_VAR_cluster_ca_data: ${{ secrets[format('TF_VAR_cluster_ca_data{0}', env.SUFFIX)] || secrets.TF_VAR_cluster_ca_data }}
          AWS_ACCESS_KEY_ID: ${{ secrets[format('AWS_ACCESS_KEY_ID{0}', env.SUFFIX)] || secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets[format('AWS_SECRET_ACCESS_KEY{0}', env.SUFFIX)] || secrets.AWS_SECRET_ACCESS_KEY }}
          # Add a line like these for each Secret.variable of your stacks.
      - if: inputs.task == 'drift'
        run: exec node_modules/.bin/cdktf-devspace ci drift "$STACK"
        env: *secrets
      # For the comment. A review holds no secret.
      - if: ${{ !cancelled() && inputs.task == 'review' }}
        uses: actions/upload-artifact@v7
        with:
          name: review-${{ inputs.stack }}
          path: devspace-reviews/
          retention-days: 7
          overwrite: true

  deploy:
    name: deploy ${{ needs.review.outputs.digest }}
    needs: review
    if: inputs.task == 'deploy'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # `ci deploy` refuses a protected stack unless this environment's reviewers, or a manual run, approved the digest.
    environment: ${{ inputs.environment }}
    permissions:
      actions: read # to see who approved
      contents: read
    env:
      DIGEST: ${{ needs.review.outputs.digest }}
      GITHUB_TOKEN: ${{ github.token }}
      SUFFIX: ${{ inputs.suffix }}
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: ./.github/actions/setup
        with:
          git-credentials: ${{ secrets.GIT_CREDENTIALS }}
          chart-credentials: ${{ secrets.CHART_CREDENTIALS }}
      - run: exec node_modules/.bin/cdktf-devspace ci deploy "$STACK" --expect "$DIGEST"
        env: *secrets
