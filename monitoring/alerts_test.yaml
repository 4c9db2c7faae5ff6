# Unit tests of alerts.yaml, for "promtool test rules".  Each series has a sample a minute.

rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  # One new error is enough.  Old errors, a restart and a gap are not.
  - interval: 1m
    input_series:
      - {series: 'aim_campaign_errors_total{matrix="m", campaign="bad"}', values: 0x10 1x30}
      - {series: 'aim_campaign_errors_total{matrix="m", campaign="good"}', values: 7x40}
      - {series: 'aim_campaign_errors_total{matrix="m", campaign="restarted"}', values: 7x10 0x30}
      - {series: 'aim_campaign_errors_total{matrix="m", campaign="node was down"}', values: 7x8 stale _ _ 7x30}
    alert_rule_test:
      - {alertname: AimCampaignFailing, eval_time: 10m}
      - alertname: AimCampaignFailing
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical, matrix: m, campaign: bad}
            exp_annotations:
              summary: "Campaign bad of m fails. See last_error in aim_stat_campaigns."
      - {alertname: AimCampaignFailing, eval_time: 30m}

  - interval: 1m
    input_series:
      - {series: 'aim_campaign_unchecked_total{matrix="m", campaign="bad"}', values: 0x10 1x30}
      - {series: 'aim_campaign_unchecked_total{matrix="m", campaign="good"}', values: 7x40}
    alert_rule_test:
      - {alertname: AimCampaignUnchecked, eval_time: 10m}
      - alertname: AimCampaignUnchecked
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: warning, matrix: m, campaign: bad}
            exp_annotations:
              summary: "Events come too late for campaign bad of m. Raise the matrix's lateness."

  # It fires also if every event is skipped.
  - interval: 1m
    input_series:
      - {series: 'aim_skipped_events_total{matrix="bad"}', values: 0+5x30}
      - {series: 'aim_events_total{matrix="bad"}', values: 0x30}
      - {series: 'aim_skipped_events_total{matrix="good"}', values: 0+5x30}
      - {series: 'aim_events_total{matrix="good"}', values: 0+1000x30}
    alert_rule_test:
      - {alertname: AimEventsSkipped, eval_time: 3m}
      - alertname: AimEventsSkipped
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, matrix: bad}
            exp_annotations:
              summary: "Matrix bad skips more than 1% of its events. Check their keys, times and ids."

  - interval: 1m
    input_series:
      - {series: 'aim_matrix_oldest_firing_age_seconds{matrix="bad"}', values: 0+60x30}
      - {series: 'aim_matrix_oldest_firing_age_seconds{matrix="good"}', values: 30x30}
    alert_rule_test:
      - {alertname: AimFiringsWaiting, eval_time: 12m}
      - alertname: AimFiringsWaiting
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, matrix: bad}
            exp_annotations:
              summary: "Firings of bad are not taken. Check its consumers."

  - interval: 1m
    input_series:
      - {series: 'aim_matrix_queue_lag_seconds{matrix="bad"}', values: 0+60x30}
      - {series: 'aim_matrix_queue_lag_seconds{matrix="good"}', values: 0 100 200 100 0x26}
    alert_rule_test:
      - {alertname: AimQueueLagging, eval_time: 3m}
      - alertname: AimQueueLagging
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, matrix: bad}
            exp_annotations:
              summary: "Queued events of bad wait for more than a minute."

  # Neither the first event after a quiet day nor a long interval is a reason.
  - interval: 1m
    input_series:
      - {series: 'aim_matrix_flush_age_seconds{matrix="bad"}', values: 0+60x30}
      - {series: 'aim_matrix_flush_interval_seconds{matrix="bad"}', values: 10x30}
      - {series: 'aim_matrix_flush_age_seconds{matrix="good"}', values: 0x19 86400 0x10}
      - {series: 'aim_matrix_flush_interval_seconds{matrix="good"}', values: 10x30}
      - {series: 'aim_matrix_flush_age_seconds{matrix="hourly"}', values: 0+60x30}
      - {series: 'aim_matrix_flush_interval_seconds{matrix="hourly"}', values: 3600x30}
    alert_rule_test:
      - {alertname: AimFlushOverdue, eval_time: 3m}
      - alertname: AimFlushOverdue
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, matrix: bad}
            exp_annotations:
              summary: "Matrix bad is not flushed, so its log grows. See the server's log."

  - interval: 1m
    input_series:
      - {series: 'aim_cache_misses_total{matrix="bad"}', values: 0+3000x60}
      - {series: 'aim_events_total{matrix="bad"}', values: 0+6000x60}
      - {series: 'aim_cache_misses_total{matrix="good"}', values: 0+3000x60}
      - {series: 'aim_events_total{matrix="good"}', values: 0+60000x60}
      - {series: 'aim_cache_misses_total{matrix="quiet"}', values: 0+5x60}
      - {series: 'aim_events_total{matrix="quiet"}', values: 0+5x60}
    alert_rule_test:
      - {alertname: AimCacheMisses, eval_time: 20m}
      - alertname: AimCacheMisses
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning, matrix: bad}
            exp_annotations:
              summary: "More than 20% of the events of bad miss the cache. Raise aim.max_memory."

  - interval: 1m
    input_series:
      - {series: 'aim_matrix_largest_profile_ratio{matrix="bad"}', values: 0.9x30}
      - {series: 'aim_matrix_largest_profile_ratio{matrix="good"}', values: 0.1x30}
    alert_rule_test:
      - {alertname: AimProfileNearLimit, eval_time: 3m}
      - alertname: AimProfileNearLimit
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, matrix: bad}
            exp_annotations:
              summary: "A profile of bad nears aim.max_profile_size."

  - interval: 1m
    input_series:
      - {series: 'aim_matrix_unreachable_nodes{matrix="bad"}', values: 0x5 1x10}
      - {series: 'aim_matrix_unreachable_nodes{matrix="good"}', values: 0x9 1 0x5}
    alert_rule_test:
      - {alertname: AimNodeUnreachable, eval_time: 6m}
      - alertname: AimNodeUnreachable
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, matrix: bad}
            exp_annotations:
              summary: "A node of bad does not answer. Its counters are not watched meanwhile."

  - interval: 1m
    input_series:
      - {series: 'aim_matrix_profiles{matrix="good"}', values: 1x15 stale}
    alert_rule_test:
      - {alertname: AimMetricsMissing, eval_time: 15m}
      - alertname: AimMetricsMissing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "No exporter reports a matrix."
