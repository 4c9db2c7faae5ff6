-- Keeps the first 30 attributes, which are the features, and has the campaigns name only those.

ALTER VIEW generated_attributes RENAME TO all_attributes;
CREATE VIEW generated_attributes AS SELECT * FROM all_attributes WHERE position <= 30;

CREATE OR REPLACE FUNCTION random_comparison(attributes int) RETURNS text
LANGUAGE sql VOLATILE
RETURN format('a%s %s %s', random_between(1, least(attributes, 30)),
              ('{>,>,>,>,>=,>=,>=,>=,<,<=}'::text[])[random_between(1, 10)],
              random_between(11, 100));
