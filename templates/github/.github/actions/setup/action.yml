name: Set up
description: Installs Node, Terraform, kubectl, Helm and the project's packages
# An action cannot read secrets, so each workflow passes these two. Both may be empty.
inputs:
  git-credentials:
    description: For packages from private git repositories. Each line is https://USER:TOKEN@HOST
  chart-credentials:
    description: For private charts. Each line is URL USER PASSWORD, with a chart repository's URL or oci://HOST
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        cache: npm
    - uses: hashicorp/setup-terraform@v4
      with:
        terraform_version: 1.15.5
        terraform_wrapper: false # the wrapper would copy plans, secrets included, into step outputs
    - uses: azure/setup-kubectl@v5
      with:
        version: v1.34.3
    - uses: azure/setup-helm@v5
      with:
        version: v4.2.0

    - name: Sign in to git servers
      if: inputs.git-credentials != ''
      shell: bash
      env:
        CREDENTIALS: ${{ inputs.git-credentials }}
      # The runner empties RUNNER_TEMP after the job.
      run: |
        tr -d '\r' <<<"$CREDENTIALS" >"$RUNNER_TEMP/git-credentials"
        {
          echo "GIT_CONFIG_COUNT=1"
          echo "GIT_CONFIG_KEY_0=credential.helper"
          echo "GIT_CONFIG_VALUE_0=store --file '$RUNNER_TEMP/git-credentials'"
        } >>"$GITHUB_ENV"

    - name: Sign in to chart repositories
      if: inputs.chart-credentials != ''
      shell: bash
      env:
        CREDENTIALS: ${{ inputs.chart-credentials }}
      run: |
        export HELM_REGISTRY_CONFIG="$RUNNER_TEMP/registries.json" HELM_REPOSITORY_CONFIG="$RUNNER_TEMP/repositories.yaml"
        env | grep -E '^HELM_(REGISTRY|REPOSITORY)_CONFIG=' >>"$GITHUB_ENV"
        tr -d '\r' <<<"$CREDENTIALS" | while read -r url user password; do
          line=$((${line:-0} + 1))
          if [ -z "$url" ]; then continue; fi
          if [ -z "$password" ]; then
            echo "error: line $line of CHART_CREDENTIALS is not URL USER PASSWORD; correct that secret" >&2
            exit 1
          fi
          echo "::add-mask::$password"
          case "$url" in
            oci://*) login=(registry login "$(cut -d/ -f3 <<<"$url")") ;;
            *) login=(repo add "private-$line" "$url") ;;
          esac
          helm "${login[@]}" --username="$user" --password-stdin <<<"$password"
        done

    - run: npm ci
      shell: bash
