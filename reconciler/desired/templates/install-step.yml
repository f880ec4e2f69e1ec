      - name: Install hermes-reconciler
        run: |
          if [ -z "$RECONCILER_URL" ]; then
            echo '::error::Set the repository variable RECONCILER_URL to the Git URL of hermes-reconciler, or write the URL into this workflow.'
            exit 1
          fi
          python3 -I -m venv "$RUNNER_TEMP/reconciler"
          "$RUNNER_TEMP/reconciler/bin/pip" install --quiet "git+${RECONCILER_URL#git+}"
