      - name: Install hermes-reconciler
        env:
          RECONCILER_TOKEN: ${{ secrets.RECONCILER_TOKEN }} # zizmor: ignore[secrets-outside-env]
        run: |
          if [ -z "$RECONCILER_URL" ]; then
            echo '::error::Set the repository variable RECONCILER_URL to the Git URL of hermes-reconciler, or write the URL into this workflow.'
            exit 1
          fi
          if [ -n "$RECONCILER_TOKEN" ]; then
            export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=credential.helper
            export GIT_CONFIG_VALUE_0="!printf 'username=token\\npassword=%s\\n' \"\$RECONCILER_TOKEN\"; :"
          fi
          python3 -I -m venv "$RUNNER_TEMP/reconciler"
          if ! "$RUNNER_TEMP/reconciler/bin/pip" install --quiet "git+${RECONCILER_URL#git+}"; then
            echo '::error::A runner has no SSH key, so RECONCILER_URL must be HTTPS. For a private repository, set the secret RECONCILER_TOKEN to a token that can only read it.'
            exit 1
          fi
