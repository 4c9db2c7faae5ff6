-- The campaigns as the peers take them: a row for each comparison, on one of the 42 distinct
-- attributes.  Costs are in cents there.  Validity is by the event's time.

CREATE TABLE comparison AS
SELECT substr(name, 2)::int AS campaign, valid_from, valid_to, c.conjunct, p.position,
       (m[1]::int - 1) % 42 AS cell, m[2] AS operator,
       m[3]::int * CASE WHEN (m[1]::int - 1) % 7 < 3 THEN 100 ELSE 1 END AS constant
FROM aim_campaign,
     string_to_table(condition, ' OR ') WITH ORDINALITY c (text, conjunct),
     regexp_matches(c.text, 'a(\d+) (\S+) (\d+)', 'g') WITH ORDINALITY p (m, position);

-- Each campaign's condition in a language, given its form of one comparison and its two words.
CREATE FUNCTION conditions(form text, conjunction text, disjunction text)
RETURNS TABLE (campaign int, valid_from timestamptz, valid_to timestamptz, condition text)
BEGIN ATOMIC
    SELECT campaign, valid_from, valid_to, string_agg('(' || text || ')', disjunction ORDER BY conjunct)
    FROM (SELECT campaign, valid_from, valid_to, conjunct,
                 string_agg(format(form, cell, operator, constant), conjunction ORDER BY position) AS text
          FROM comparison GROUP BY 1, 2, 3, 4) c
    GROUP BY 1, 2, 3 ORDER BY 1;
END;

CREATE TABLE peer_matches (campaign int, matches bigint);
CREATE TABLE our_matches (LIKE peer_matches);

-- The counters run on, so take them off before a load, and add them after it.
CREATE PROCEDURE note_matches(sign int)
BEGIN ATOMIC
    INSERT INTO our_matches SELECT substr(campaign, 2)::int, sign * matches FROM aim_stat_campaigns;
END;

-- Fails unless a peer has counted as aim has.
CREATE PROCEDURE compare_matches(peer text) LANGUAGE plpgsql AS $$
DECLARE
    differing bigint := count(*)
        FROM (SELECT campaign, sum(matches) AS ours FROM our_matches GROUP BY 1) o
        FULL JOIN peer_matches USING (campaign) WHERE ours IS DISTINCT FROM matches;
BEGIN
    CALL expect('the number of campaigns that ' || peer || ' counts otherwise', differing, 0);
    TRUNCATE peer_matches, our_matches;
END $$;
