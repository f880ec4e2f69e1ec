name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    name: ci
    runs-on: ubuntu-24.04 # later images have no conda
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - name: Check out
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git init --quiet .
          git -c credential.helper='!gh auth git-credential' \
            fetch --quiet --depth 1 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
          git checkout --quiet --detach FETCH_HEAD

      - name: Fetch the corpus of real skills
        run: |
          fetch() {
            local clone="$RUNNER_TEMP/clones/$1" folder="$RUNNER_TEMP/corpus/$1"
            mkdir -p "$folder"
            git init --quiet "$clone"
            git -C "$clone" fetch --quiet --depth 1 "https://github.com/$1" "$2"
            git -C "$clone" archive FETCH_HEAD -- LICENSE "${@:3}" | tar -x -C "$folder"
          }
          fetch google/skills 1af77752950126ae12dec176a0a3b27a16b7f5f7 'skills/*/SKILL.md' \
            ':!skills/cloud/google-cloud-solution-guided-gke-ai-migration' ':!skills/cloud/workload-manager-basics'
          fetch aws/agent-toolkit-for-aws d6ad2e44d5e3077b85b63f322e007c84f94f3a6c NOTICE '*/SKILL.md'
          fetch firebase/agent-skills 073edf7bb747c27b9c911a9126adaa5bc4648fdc '*/SKILL.md'

      - name: Install micromamba with the runner's conda
        run: |
          "$CONDA/bin/conda" create --quiet --yes --prefix "$RUNNER_TEMP/mamba" --override-channels --channel conda-forge micromamba

      # Ubuntu gives an ordinary user no rights in a namespace of their own, so `unshare -rn` would fail.
      - name: Let the tests make namespaces
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0

      - name: Lint and test
        run: |
          PATH="$PATH:$RUNNER_TEMP/mamba/bin" RECONCILE_TEST_CORPUS="$RUNNER_TEMP/corpus" bash .ci/run
