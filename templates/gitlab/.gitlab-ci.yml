# Reviews merge requests, deploys the default branch, and looks for drift on a schedule.
# See ci.md in cdktf-devspace's manual.
include:
  - local: .gitlab/setup.yml

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      variables: { DEVSPACE_TASK: review }
    - if: $CI_PIPELINE_SOURCE == "schedule"
      variables: { DEVSPACE_TASK: drift }
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      variables: { DEVSPACE_TASK: deploy }

test:
  stage: test
  script:
    - npm test
    - npx cdktf-devspace ci pipeline "$DEVSPACE_TASK" > devspace-pipeline.yml
  artifacts:
    paths: [devspace-pipeline.yml]

# Runs the jobs that `ci pipeline` wrote for the app's stacks.
stacks:
  stage: deploy
  rules:
    # A review runs the merge request's code with secrets, so only branches of this project get one.
    - if: $CI_MERGE_REQUEST_IID && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID != $CI_MERGE_REQUEST_PROJECT_ID
      when: never
    - when: on_success
  trigger:
    include:
      - local: .gitlab/setup.yml
      - artifact: devspace-pipeline.yml
        job: test
    strategy: depend
