# Gives every job Node, Terraform, kubectl, Helm and the project's packages.
default:
  image: condaforge/miniforge3:26.7.2-0
  before_script:
    - >-
      mamba create --yes --quiet --prefix /tmp/tools --override-channels --channel conda-forge
      nodejs=22 terraform=1.15.5 kubernetes-client=1.34.3 kubernetes-helm=4.2.0
    - export PATH="/tmp/tools/bin:$PATH"
    - npm ci
