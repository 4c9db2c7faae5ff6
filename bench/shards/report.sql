-- Fails unless all three matrices have :profiles profiles, :events events and the same matches.  Then
-- notes what the loads cost.

SET aim.clock = '2012-01-22 23:59 Europe/Zurich';
SELECT format('CALL expect(%L, %s, %s)', what || ' in ' || twin, found, wanted)
FROM (SELECT 'async_profiles', count(*), sum(a28) FROM async_profiles UNION ALL
      SELECT 'sync_profiles', count(*), sum(a28) FROM sync_profiles) t (twin, profiles, events),
     LATERAL (VALUES ('profiles', profiles, :profiles), ('events', events, :events),
                     ('matches', (SELECT sum(matches) FROM aim_campaign_statistics(twin::regclass)),
                      (SELECT sum(matches) FROM aim_campaign_statistics('profiles')))) f (what, found, wanted) \gexec

INSERT INTO figure (chart, measure, value)
SELECT chart, format('%s, %s', spread.side, measure), value
FROM cost spread JOIN cost local USING (round) JOIN cost heap USING (round), LATERAL (VALUES
    (1, 'processor time, us an event', 'coordinator', spread.here_us),
    (2, 'processor time, us an event', 'nodes', spread.nodes_us),
    (3, 'processor time', 'coordinator, to that of a plain COPY', spread.here_us / heap.here_us),
    (4, 'processor time', 'nodes, to that of a local matrix', spread.nodes_us / local.here_us),
    (5, NULL, 'cores of nodes that one of the coordinator feeds', spread.nodes_us / spread.here_us),
    (6, NULL, 'events/s from one connection', spread.rate)) f (position, chart, measure, value)
WHERE spread.side ~ 'sync' AND local.side = 'local' AND heap.side = 'heap'
ORDER BY position, spread.side, round;
