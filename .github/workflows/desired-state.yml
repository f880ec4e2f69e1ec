# Judges a pull request's desired-state/ with the action and the checker of its base.
name: desired-state

on:
  pull_request:

permissions: {}

concurrency:
  group: desired-state-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: reconcile-check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - name: Check out the base here, and the pull request apart from it
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git init --quiet .
          mkdir -p .git/info
          echo '* -text -ident -filter -working-tree-encoding' > .git/info/attributes
          git -c credential.helper='!gh auth git-credential' \
            fetch --quiet --depth 2 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
          git checkout --quiet --detach "$GITHUB_SHA^1"
          git worktree add --quiet --detach "$RUNNER_TEMP/submitted" "$GITHUB_SHA"

      - uses: ./.github/actions/check
        with:
          checkout: ${{ runner.temp }}/submitted
          base: HEAD^1
