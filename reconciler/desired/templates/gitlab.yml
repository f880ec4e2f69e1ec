# Judges the desired state of each merge request, and proposes updates on a schedule.
# Turn on "Pipelines must succeed" in the project's merge request settings.
.reconciler:
  image: python:3.12
  variables:
    RECONCILE_STATE: __STATE__
    GIT_DEPTH: "0" # the check needs the base
__URL_VARIABLE__  before_script:
    - |
      if [ -z "$RECONCILER_URL" ]; then
        echo 'Set the CI/CD variable RECONCILER_URL to the Git URL of hermes-reconciler, or write the URL into this file.'
        exit 1
      fi
      # The job's token reads a private copy on this GitLab, once that project allows this one.
      git config --global "credential.$CI_SERVER_URL.helper" "!printf 'username=gitlab-ci-token\\npassword=%s\\n' \"\$CI_JOB_TOKEN\"; :"
      python3 -I -m venv "$HOME/reconciler"
      "$HOME/reconciler/bin/pip" install --quiet "git+${RECONCILER_URL#git+}"

reconcile-check:
  extends: .reconciler
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      # Hosts read Git's own bytes, so the merge request's .gitattributes must not change what is audited.
      mkdir -p .git/info
      echo '* -text -ident -filter -working-tree-encoding' > .git/info/attributes
      submitted="$(mktemp -d)"
      git worktree add --quiet --detach "$submitted" "$CI_COMMIT_SHA"
      rm -rf reconcile-report.md
      cd "$submitted"
      "$HOME/reconciler/bin/reconcile" check --summary "$CI_PROJECT_DIR/reconcile-report.md" \
        --base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
  artifacts:
    when: always
    expose_as: reconcile report
    paths: [reconcile-report.md]

# It needs a pipeline schedule, and an access token with write_repository in the protected variable RECONCILE_PUSH_TOKEN.
reconcile-update:
  extends: .reconciler
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $RECONCILE_PUSH_TOKEN
  resource_group: reconcile-update
  script:
    - |
      # Exit 1 means that a skill awaits approval, or was refused or skipped. The other pins did move.
      "$HOME/reconciler/bin/reconcile" update || [ $? -eq 1 ]
      if git diff --quiet; then
        exit 0
      fi
      # Named by its content, so that no reviewer's commit is ever overwritten.
      branch="reconcile/update-$(git hash-object -- "$RECONCILE_STATE/reconcile.lock" | cut -c 1-12)"
      proposed="$(git ls-remote origin "refs/heads/$branch")"
      if [ -n "$proposed" ]; then
        echo "This update was already proposed from $branch."
        exit 0
      fi
      git add --all -- "$RECONCILE_STATE"
      git -c user.name=reconcile -c user.email="reconcile@$CI_SERVER_HOST" commit --quiet --message 'Update skills'
      # A push with the job's own token would start no pipeline, and so no check.
      git -c credential.helper= \
        -c "credential.helper=!printf 'username=token\\npassword=%s\\n' \"\$RECONCILE_PUSH_TOKEN\"; :" \
        push --quiet -o merge_request.create -o merge_request.target="$CI_COMMIT_BRANCH" \
        "$CI_PROJECT_URL.git" "HEAD:refs/heads/$branch"
