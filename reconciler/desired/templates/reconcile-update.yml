# Moves the pins to the tips of their refs, and opens a pull request with the report.
# It needs "Allow GitHub Actions to create and approve pull requests" in the repository's settings.
name: reconcile-update

on:
  schedule:
    - cron: "0 9 * * 1" # Mondays at 09:00 UTC
  workflow_dispatch:

permissions: {}

concurrency:
  group: reconcile-update

env:
  RECONCILE_STATE: __STATE__
  RECONCILER_URL: __URL__

jobs:
  update:
    name: reconcile-update
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write # to push the branch
      pull-requests: write # to open the pull request
      statuses: write # to report the check, whose own run waits for approval when this token opens the pull request
    steps:
__INSTALL__

      - name: Fetch the repository
        env:
          GH_TOKEN: ${{ github.token }}
          GH_ENTERPRISE_TOKEN: ${{ github.token }}
        run: |
          git init --quiet .
          git -c credential.helper='!gh auth git-credential' \
            fetch --quiet --depth 1 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
          git checkout --quiet --detach FETCH_HEAD

      - name: Update and check
        id: update
        run: |
          reconcile="$RUNNER_TEMP/reconciler/bin/reconcile"
          # Exit 1 means that a skill awaits approval, or was refused or skipped. The other pins did move.
          updated=0
          "$reconcile" update > "$RUNNER_TEMP/update.txt" 2>&1 || updated=$?
          # Indented, it is a code block, whatever upstream wrote.
          sed 's/^/    /' "$RUNNER_TEMP/update.txt" | tee "$RUNNER_TEMP/update.md" >> "$GITHUB_STEP_SUMMARY"
          if [ "$updated" -gt 1 ]; then
            echo "::error::reconcile update exited with $updated. The summary of this run says why."
            exit "$updated"
          elif [ "$updated" -eq 1 ]; then
            echo '::warning::Some skills are held, refused or skipped. The summary of this run lists them.'
          fi
          if git diff --quiet; then
            exit 0
          fi
          checked=success
          "$reconcile" check --base HEAD --all --format markdown > "$RUNNER_TEMP/body.md" || checked=failure
          if grep --quiet '^    x ' "$RUNNER_TEMP/update.md"; then
            printf '\n### Not updated\n\n'
            grep '^    x ' "$RUNNER_TEMP/update.md" | cut -c 1-200 | sed '20{s/.*/    and more: see the summary of the run/;q;}'
          fi >> "$RUNNER_TEMP/body.md"
          echo "checked=$checked" >> "$GITHUB_OUTPUT"

      - name: Open the pull request
        if: steps.update.outputs.checked != ''
        env:
          GH_TOKEN: ${{ github.token }}
          GH_ENTERPRISE_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          CHECKED: ${{ steps.update.outputs.checked }}
        run: |
          export GH_HOST="${GITHUB_SERVER_URL#*://}"
          # Named by its content: nothing is proposed twice, and no reviewer's commit is ever overwritten.
          branch="reconcile/update-$(git hash-object -- "$RECONCILE_STATE/reconcile.lock" | cut -c 1-12)"
          proposed="$(gh pr list --head "$branch" --state all --json number --jq length)"
          if [ "$proposed" != 0 ]; then
            echo "This update was already proposed from $branch."
            exit 0
          fi
          git add --all -- "$RECONCILE_STATE"
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message 'Update skills'
          git -c credential.helper='!gh auth git-credential' \
            push --quiet --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "HEAD:refs/heads/$branch"
          gh api --silent "repos/$GITHUB_REPOSITORY/statuses/$(git rev-parse HEAD)" \
            -f context=reconcile-check -f state="$CHECKED" \
            -f target_url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
          gh pr create --base "$GITHUB_REF_NAME" --head "$branch" --title 'Update skills' --body-file "$RUNNER_TEMP/body.md"
