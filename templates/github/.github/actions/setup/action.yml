name: Set up
description: Installs Node, Terraform, kubectl, Helm and the project's packages
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
        cache: npm
    - uses: hashicorp/setup-terraform@v3
      with:
        terraform_version: 1.15.5
        terraform_wrapper: false # the wrapper would copy plans, secrets included, into step outputs
    - uses: azure/setup-kubectl@v4
      with:
        version: v1.34.3
    - uses: azure/setup-helm@v4
      with:
        version: v4.2.0
    - run: npm ci
      shell: bash
