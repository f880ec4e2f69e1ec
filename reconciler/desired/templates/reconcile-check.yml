# Judges the desired state of each pull request. Make `reconcile-check` a required status check.
# It is safe for forks: the token only reads, they get no secret, and nothing of the pull request is run.
name: reconcile-check

on:
  pull_request:
  merge_group:

permissions: {}

concurrency:
  group: reconcile-check-${{ github.ref }}
  cancel-in-progress: true

env:
  RECONCILE_STATE: __STATE__
  RECONCILER_URL: __URL__
  QUEUE_BASE: ${{ github.event.merge_group.base_sha }} # in a merge queue, which may add several commits

jobs:
  check:
    name: reconcile-check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
__INSTALL__

      - name: Fetch the pull request, merged into its base
        env:
          GH_TOKEN: ${{ github.token }}
          GH_ENTERPRISE_TOKEN: ${{ github.token }}
        run: |
          git init --quiet .
          # Hosts read Git's own bytes, so the pull request's .gitattributes must not change what is audited.
          mkdir -p .git/info
          echo '* -text -ident -filter -working-tree-encoding' > .git/info/attributes
          git -c credential.helper='!gh auth git-credential' \
            fetch --quiet --depth 2 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA" ${QUEUE_BASE:+"$QUEUE_BASE"}
          git checkout --quiet --detach "$GITHUB_SHA"

      - name: Check
        run: |
          "$RUNNER_TEMP/reconciler/bin/reconcile" check --base "${QUEUE_BASE:-HEAD^1}" --format github --summary "$GITHUB_STEP_SUMMARY"
