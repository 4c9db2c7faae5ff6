# Prometheus alert rules for the metrics of queries.yaml: list this file under rule_files.
# The thresholds are a start.  If you change one, "promtool test rules alerts_test.yaml" shows
# what that does.

groups:
  - name: aim
    rules:
      - alert: AimCampaignFailing
        expr: increase(aim_campaign_errors_total[10m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "Campaign {{ $labels.campaign }} of {{ $labels.matrix }} fails. See last_error in aim_stat_campaigns."

      - alert: AimCampaignUnchecked
        expr: increase(aim_campaign_unchecked_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Events come too late for campaign {{ $labels.campaign }} of {{ $labels.matrix }}. Raise the matrix's lateness."

      # A retry with the same event id is skipped too, so a few are normal.
      - alert: AimEventsSkipped
        expr: |
          rate(aim_skipped_events_total[10m])
            > 0.01 * (rate(aim_events_total[10m]) + rate(aim_skipped_events_total[10m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Matrix {{ $labels.matrix }} skips more than 1% of its events. Check their keys, times and ids."

      - alert: AimFiringsWaiting
        expr: aim_matrix_oldest_firing_age_seconds > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Firings of {{ $labels.matrix }} are not taken. Check its consumers."

      # Events are held for a matrix's "reorder" on purpose, so allow for the longest of those.
      - alert: AimQueueLagging
        expr: aim_matrix_queue_lag_seconds > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Queued events of {{ $labels.matrix }} wait for more than a minute."

      # After a quiet time, the age is high from the first event until its flush.  "for" allows that.
      - alert: AimFlushOverdue
        expr: aim_matrix_flush_age_seconds > 60 + 3 * aim_matrix_flush_interval_seconds
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Matrix {{ $labels.matrix }} is not flushed, so its log grows. See the server's log."

      # Misses are normal for a while after a restart, and harmless if there are few.
      - alert: AimCacheMisses
        expr: |
          rate(aim_cache_misses_total[10m]) > 0.2 * rate(aim_events_total[10m])
            and rate(aim_cache_misses_total[10m]) > 10
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "More than 20% of the events of {{ $labels.matrix }} miss the cache. Raise aim.max_memory."

      - alert: AimProfileNearLimit
        expr: aim_matrix_largest_profile_ratio > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A profile of {{ $labels.matrix }} nears aim.max_profile_size."

      - alert: AimNodeUnreachable
        expr: aim_matrix_unreachable_nodes > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "A node of {{ $labels.matrix }} does not answer. Its counters are not watched meanwhile."

      # Without this, a broken exporter would silence all of the above.
      - alert: AimMetricsMissing
        expr: absent(aim_matrix_profiles)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "No exporter reports a matrix."
