name: reconcile check
description: Judge a desired state as submitted, annotate it, and put the report in the job's summary.

inputs:
  checkout:
    description: The folder of the repository to judge. Nothing in it is run.
    default: .
  state:
    description: The desired state's folder, from the top of that repository.
    default: desired-state
  base:
    description: What to compare with. On a pull request, its base branch, which is fetched if it is missing.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}

runs:
  using: composite
  steps:
    - name: Install hermes-reconciler from the same revision as this action
      shell: bash
      working-directory: ${{ runner.temp }}
      run: |
        # The python3 of an older image is too old, and its tool cache has newer ones.
        for python in python3 "$RUNNER_TOOL_CACHE"/Python/3.1[1-9].*/*/bin/python3 ''; do
          if [ -z "$python" ]; then
            echo '::error::hermes-reconciler needs Python 3.11 or later. Run actions/setup-python first.'
            exit 1
          elif "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
            break
          fi
        done
        "$python" -I -m venv "$RUNNER_TEMP/reconciler"
        "$RUNNER_TEMP/reconciler/bin/pip" install --quiet "$GITHUB_ACTION_PATH/../../.."

    - name: Check
      shell: bash
      working-directory: ${{ inputs.checkout }}
      env:
        RECONCILE_STATE: ${{ inputs.state }}
        BASE: ${{ inputs.base }}
      run: |
        if [[ "$BASE" == origin/* ]] && ! git rev-parse --quiet --verify "$BASE" > /dev/null; then
          # If this fails, the check says that the base is missing.
          git fetch --quiet --depth 1 origin "+refs/heads/${BASE#origin/}:refs/remotes/$BASE" || true
        fi
        "$RUNNER_TEMP/reconciler/bin/reconcile" check ${BASE:+"--base=$BASE"} --format github --summary "$GITHUB_STEP_SUMMARY"
