# Prometheus rules for the metrics of `reconcile status --format prometheus`.
# The times suit an apply every 15 minutes.
groups:
  - name: hermes-reconciler
    rules:
      # Commits have no order here, so the newest revision is the last one to appear in the fleet.
      - record: reconciler:revision_first_seen:timestamp_seconds
        expr: |
          last_over_time(reconciler:revision_first_seen:timestamp_seconds[1d])
            and on (state, ref, revision) reconciler_info
          or on (state, ref, revision)
            group by (state, ref, revision) (reconciler_info{revision!=""}) * time()

      # A host that fails, or that was rolled back, sets no pace for the others.
      - record: reconciler:newest_revision_first_seen:timestamp_seconds
        expr: |
          max by (state, ref) (
            reconciler:revision_first_seen:timestamp_seconds and on (state, ref, revision) (
              reconciler_info
                and on (instance, home) reconciler_last_attempt_success == 1
                unless on (instance, home) reconciler_paused == 1
            )
          )

      - alert: ReconcilerRevoked
        expr: reconciler_revoked > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.host }} still has something revoked; run `reconcile status` there"

      - alert: ReconcilerSilent
        # Looking back a day also catches a host whose metrics are gone.
        expr: time() - max_over_time(reconciler_last_attempt_timestamp_seconds[1d]) > 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} has not tried to apply for an hour"

      - alert: ReconcilerFailing
        expr: reconciler_last_attempt_success == 0 or reconciler_status_errors > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} cannot apply; run `reconcile doctor` there"

      - alert: ReconcilerBehind
        expr: |
          group by (instance, host, home) (
            reconciler_behind == 1
            or
            reconciler_info * on (state, ref, revision) group_left ()
              reconciler:revision_first_seen:timestamp_seconds
              < on (state, ref) group_left () reconciler:newest_revision_first_seen:timestamp_seconds
          )
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} does not run the newest revision"

      - alert: ReconcilerDrifted
        expr: sum by (instance, host, home) (reconciler_drifted) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} has drift that no apply repaired"

      - alert: ReconcilerHeld
        expr: reconciler_held > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} holds a change back: {{ $labels.code }}"

      - alert: ReconcilerWithheld
        expr: reconciler_withheld_tools > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} withholds a tool of the MCP server {{ $labels.server }}"

      - alert: ReconcilerGatewayDown
        expr: reconciler_gateway_up == 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} cannot reach the gateway of {{ $labels.worker }}"

      - alert: ReconcilerTaskWaiting
        expr: reconciler_tasks{status=~"interrupted|awaiting_judgment"} > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.worker }} on {{ $labels.host }} has a task that is {{ $labels.status }}"
