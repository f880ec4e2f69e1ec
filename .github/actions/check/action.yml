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
    description: What to compare with. On a pull request, its base branch, which must have been fetched.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}

runs:
  using: composite
  steps:
    - name: Install hermes-reconciler from the same revision as this action
      shell: bash
      working-directory: ${{ runner.temp }}
      run: |
        python3 -I -m venv "$RUNNER_TEMP/reconciler"
        "$RUNNER_TEMP/reconciler/bin/pip" install --quiet "$GITHUB_ACTION_PATH/../../.."

    - name: Check
      shell: bash
      working-directory: ${{ inputs.checkout }}
      env:
        RECONCILE_STATE: ${{ inputs.state }}
        BASE: ${{ inputs.base }}
      run: |
        "$RUNNER_TEMP/reconciler/bin/reconcile" check ${BASE:+"--base=$BASE"} --format github --summary "$GITHUB_STEP_SUMMARY"
