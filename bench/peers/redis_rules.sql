-- Prints the campaigns in Lua.  As arguments the attributes are in registers, which is fastest.

SELECT format(E'local CAMPAIGNS = %s\nlocal function count_matches(counts, time, %s)\n%s\nend', count(*),
              (SELECT string_agg('v' || i, ', ') FROM generate_series(0, 41) i),
              string_agg(format('if time >= %s and time < %s and (%s) then counts[%s] = counts[%4$s] + 1 end',
                                extract(epoch FROM valid_from), extract(epoch FROM valid_to), condition, campaign),
                         E'\n'))
FROM conditions('v%s %s %s', ' and ', ' or ');
