# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 5m

tests:
  - name: silent when applies stop, never ran, or the metrics vanish
    interval: 5m
    input_series:
      - {series: 'reconciler_last_attempt_timestamp_seconds{host="well"}', values: 0+300x36}
      - {series: 'reconciler_last_attempt_timestamp_seconds{host="stopped"}', values: 300x36}
      - {series: 'reconciler_last_attempt_timestamp_seconds{host="never"}', values: 0x36}
      - {series: 'reconciler_last_attempt_timestamp_seconds{host="gone"}', values: 0 300 stale}
    alert_rule_test:
      - {eval_time: 1h, alertname: ReconcilerSilent, exp_alerts: []}
      - eval_time: 2h
        alertname: ReconcilerSilent
        exp_alerts:
          - exp_labels: {severity: warning, host: stopped}
            exp_annotations: {summary: stopped has not tried to apply for an hour}
          - exp_labels: {severity: warning, host: never}
            exp_annotations: {summary: never has not tried to apply for an hour}
          - exp_labels: {severity: warning, host: gone}
            exp_annotations: {summary: gone has not tried to apply for an hour}

  - name: behind when a revision is refused, or when the others have moved on
    interval: 5m
    input_series:
      # One host of three moves to r2, so the majority is what lags. The canary is on a branch of its own.
      - {series: 'reconciler_info{instance="a", host="a", state="s", revision="r1"}', values: 1x3 stale}
      - {series: 'reconciler_info{instance="a", host="a", state="s", revision="r2"}', values: _x4 1x32}
      - {series: 'reconciler_info{instance="b", host="b", state="s", revision="r1"}', values: 1x36}
      - {series: 'reconciler_info{instance="c", host="c", state="s", revision="r1"}', values: 1x36}
      - {series: 'reconciler_info{instance="d", host="d", state="s", ref="canary", revision="r3"}', values: _x6 1x30}
      - {series: 'reconciler_info{instance="e", host="e", state="other", revision="x1"}', values: 1x36}
      - {series: 'reconciler_last_attempt_success{instance="a"}', values: 1x36}
      - {series: 'reconciler_last_attempt_success{instance="b"}', values: 1x36}
      - {series: 'reconciler_last_attempt_success{instance="d"}', values: 1x36}
      - {series: 'reconciler_last_attempt_success{instance="e"}', values: 1x36}
      - {series: 'reconciler_behind{instance="a", host="a"}', values: 0x36}
      - {series: 'reconciler_behind{instance="f", host="f"}', values: _x4 1x32}
    alert_rule_test:
      - {eval_time: 1h, alertname: ReconcilerBehind, exp_alerts: []}
      - eval_time: 2h
        alertname: ReconcilerBehind
        exp_alerts:
          - exp_labels: {severity: warning, instance: b, host: b}
            exp_annotations: {summary: b does not run the newest revision}
          - exp_labels: {severity: warning, instance: c, host: c}
            exp_annotations: {summary: c does not run the newest revision}
          - exp_labels: {severity: warning, instance: f, host: f}
            exp_annotations: {summary: f does not run the newest revision}

  - name: a rollback does not put the rest of the fleet behind
    interval: 5m
    input_series:
      - {series: 'reconciler_info{instance="a", host="a", state="s", revision="r2"}', values: 1x36}
      - {series: 'reconciler_info{instance="b", host="b", state="s", revision="r1"}', values: _x4 1x32}
      - {series: 'reconciler_last_attempt_success{instance="a"}', values: 1x36}
      - {series: 'reconciler_last_attempt_success{instance="b"}', values: 1x36}
      - {series: 'reconciler_paused{instance="b"}', values: _x4 1x32}
    alert_rule_test:
      - {eval_time: 2h, alertname: ReconcilerBehind, exp_alerts: []}

  - name: drift, holds and failures alert only when they last
    interval: 5m
    input_series:
      - {series: 'reconciler_drifted{host="repaired", kind="skill"}', values: 0 1 1 0x33}
      - {series: 'reconciler_drifted{host="edited", kind="skill"}', values: 2x36}
      - {series: 'reconciler_held{host="well", code="blocked"}', values: 0x36}
      - {series: 'reconciler_held{host="waiting", code="awaiting_approval"}', values: 1x36}
      - {series: 'reconciler_last_attempt_success{host="blip"}', values: 1 0 0 1x33}
      - {series: 'reconciler_last_attempt_success{host="down"}', values: 0x36}
    alert_rule_test:
      - eval_time: 2h
        alertname: ReconcilerDrifted
        exp_alerts:
          - exp_labels: {severity: warning, host: edited}
            exp_annotations: {summary: edited has drift that no apply repaired}
      - eval_time: 2h
        alertname: ReconcilerHeld
        exp_alerts:
          - exp_labels: {severity: warning, host: waiting, code: awaiting_approval}
            exp_annotations: {summary: "waiting holds a change back: awaiting_approval"}
      - eval_time: 2h
        alertname: ReconcilerFailing
        exp_alerts:
          - exp_labels: {severity: warning, host: down}
            exp_annotations: {summary: "down cannot apply; run `reconcile doctor` there"}

  - name: a withheld tool alerts at once
    interval: 5m
    input_series:
      - {series: 'reconciler_withheld_tools{host="a", server="files"}', values: 0 1}
      - {series: 'reconciler_withheld_tools{host="a", server="notes"}', values: 0 0}
    alert_rule_test:
      - eval_time: 5m
        alertname: ReconcilerWithheld
        exp_alerts:
          - exp_labels: {severity: warning, host: a, server: files}
            exp_annotations: {summary: a withholds a tool of the MCP server files}

  - name: something revoked alerts at once, until it is gone
    interval: 5m
    input_series:
      - {series: 'reconciler_revoked{host="clean"}', values: 0 0 0}
      - {series: 'reconciler_revoked{host="copied"}', values: 0 2 0}
    alert_rule_test:
      - eval_time: 5m
        alertname: ReconcilerRevoked
        exp_alerts:
          - exp_labels: {severity: critical, host: copied}
            exp_annotations: {summary: "copied still has something revoked; run `reconcile status` there"}
      - {eval_time: 10m, alertname: ReconcilerRevoked, exp_alerts: []}

  - name: a gateway that stays down, and a task that waits for a person
    interval: 5m
    input_series:
      - {series: 'reconciler_gateway_up{host="a", worker="ada"}', values: 0x24}
      - {series: 'reconciler_gateway_up{host="a", worker="bob"}', values: 0 0 1x22}
      - {series: 'reconciler_tasks{host="a", worker="ada", status="complete"}', values: 9x24}
      - {series: 'reconciler_tasks{host="a", worker="ada", status="interrupted"}', values: 1x24}
    alert_rule_test:
      - eval_time: 90m
        alertname: ReconcilerGatewayDown
        exp_alerts:
          - exp_labels: {severity: warning, host: a, worker: ada}
            exp_annotations: {summary: a cannot reach the gateway of ada}
      - eval_time: 90m
        alertname: ReconcilerTaskWaiting
        exp_alerts:
          - exp_labels: {severity: warning, host: a, worker: ada, status: interrupted}
            exp_annotations: {summary: ada on a has a task that is interrupted}
