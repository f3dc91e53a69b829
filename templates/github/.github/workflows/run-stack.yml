# One task for one stack: review, drift, or deploy, which is a review and then the deploy of exactly that change.
name: Run a stack
on:
  workflow_call:
    inputs:
      task: { type: string, required: true }
      stack: { type: string, required: true }
      environment: { type: string, required: true }

permissions:
  contents: read

env:
  STACK: ${{ inputs.stack }}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: ${{ inputs.environment }}-review
    outputs:
      digest: ${{ steps.review.outputs.digest }}
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: ./.github/actions/setup
      - id: review
        if: inputs.task != 'drift'
        run: npx cdktf-devspace ci review "$STACK"
        env: &secrets
          TF_VAR_devspace_token: ${{ secrets.TF_VAR_devspace_token }}
          TF_VAR_cluster_ca_data: ${{ secrets.TF_VAR_cluster_ca_data }}
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
          # Add a line for each Secret.variable of your stacks.
      - if: inputs.task == 'drift'
        run: npx cdktf-devspace ci drift "$STACK"
        env: *secrets
      # For the comment. A review holds no secret.
      - if: ${{ !cancelled() && inputs.task == 'review' }}
        uses: actions/upload-artifact@v4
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
    # The required reviewers of this environment are the approval.
    environment: ${{ inputs.environment }}
    env:
      DIGEST: ${{ needs.review.outputs.digest }}
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: ./.github/actions/setup
      - run: npx cdktf-devspace ci deploy "$STACK" --expect "$DIGEST"
        env: *secrets
