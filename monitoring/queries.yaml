# aim's metrics, for prometheus-postgres-exporter: give it this file as --extend.query-path.
# docs/monitoring.md explains the set-up.
#
# The exporter's role needs pg_monitor, and aim's schema in its search_path.  Each metric is named
# after its query and its column, as in aim_matrix_profiles.  A value that is not known is NaN.

aim_matrix:
  query: |
    SELECT current_database() AS datname, matrix::text,
           profiles, cached_profiles, dirty_profiles, memory_bytes, log_bytes,
           largest_profile_bytes / pg_size_bytes(current_setting('aim.max_profile_size'))::float8
               AS largest_profile_ratio,
           CASE WHEN dirty_profiles = 0 AND log_bytes = 0 THEN 0
                WHEN dirty_profiles > 0 OR log_bytes > 0
                THEN date_part('epoch', now() - coalesce(last_flush_at, pg_postmaster_start_time()))
           END AS flush_age_seconds,
           date_part('epoch', current_setting('aim.flush_interval')::interval)
               AS flush_interval_seconds,
           queued_events, date_part('epoch', queue_lag) AS queue_lag_seconds,
           waiting_firings,
           CASE waiting_firings WHEN 0 THEN 0 ELSE date_part('epoch', now() - oldest_firing_at) END
               AS oldest_firing_age_seconds,
           unreachable_nodes
    FROM aim_stat_matrices
  metrics:
    - datname: {usage: LABEL, description: "The database"}
    - matrix: {usage: LABEL, description: "The matrix"}
    - profiles: {usage: GAUGE, description: "Profiles, in memory or not"}
    - cached_profiles: {usage: GAUGE, description: "Profiles in memory"}
    - dirty_profiles: {usage: GAUGE, description: "Profiles that have changed since the last flush"}
    - memory_bytes: {usage: GAUGE, description: "What the matrix counts toward aim.max_memory"}
    - log_bytes: {usage: GAUGE, description: "Logged events that the next flush will trim"}
    - largest_profile_ratio:
        {usage: GAUGE, description: "The largest profile's share of aim.max_profile_size"}
    - flush_age_seconds:
        {usage: GAUGE, description: "Time since the last flush, or 0 if there is nothing to flush"}
    - flush_interval_seconds: {usage: GAUGE, description: "The setting aim.flush_interval"}
    - queued_events: {usage: GAUGE, description: "Committed events that are yet to be applied"}
    - queue_lag_seconds: {usage: GAUGE, description: "How long the oldest queued event has waited"}
    - waiting_firings: {usage: GAUGE, description: "Firings that no consumer has taken"}
    - oldest_firing_age_seconds: {usage: GAUGE, description: "How long the oldest firing has waited"}
    - unreachable_nodes: {usage: GAUGE, description: "Nodes that are left out of these figures"}

# The counters are left out while they are not known in full.  Prometheus would take a total that
# lacks a node for a reset, and the node's return for a burst of errors.

aim:
  query: |
    SELECT current_database() AS datname, matrix::text,
           events AS events_total, late_events AS late_events_total,
           skipped_events AS skipped_events_total, cache_misses AS cache_misses_total
    FROM aim_stat_matrices
    WHERE unreachable_nodes = 0
  metrics:
    - datname: {usage: LABEL, description: "The database"}
    - matrix: {usage: LABEL, description: "The matrix"}
    - events_total: {usage: COUNTER, description: "Events that have been applied"}
    - late_events_total: {usage: COUNTER, description: "Events older than their profile's latest"}
    - skipped_events_total:
        {usage: COUNTER, description: "Events with a NULL key, a bad time or a repeated id, or that failed in a queue"}
    - cache_misses_total:
        {usage: COUNTER, description: "Profiles that a writer has had to look for in the tables"}

# This gives four series for each campaign.  With many thousands, add "AND errors + unchecked > 0".

aim_campaign:
  query: |
    SELECT current_database() AS datname, matrix::text, campaign,
           matches AS matches_total, firings AS firings_total, errors AS errors_total,
           unchecked AS unchecked_total
    FROM aim_stat_campaigns
    WHERE unreachable_nodes = 0 AND matches IS NOT NULL
  metrics:
    - datname: {usage: LABEL, description: "The database"}
    - matrix: {usage: LABEL, description: "The campaign's matrix"}
    - campaign: {usage: LABEL, description: "The campaign"}
    - matches_total: {usage: COUNTER, description: "How often its condition was true"}
    - firings_total: {usage: COUNTER, description: "How often it has fired"}
    - errors_total: {usage: COUNTER, description: "How often its condition or action has failed"}
    - unchecked_total: {usage: COUNTER, description: "Events that came too late to be checked"}
