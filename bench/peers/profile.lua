-- The peer in Redis: a script that takes many calls at once.  A profile is one packed string with
-- the 42 distinct attributes.  bench/run puts the campaigns in front of this, as count_matches().
-- luacheck: read globals redis struct ARGV count_matches CAMPAIGNS

local FORMAT = "<i4i4" .. string.rep("d", 42)
local NONE = 0 / 0 -- compares as false, as NULL does
local FIELDS = 5

local function clear(cells, first)
    for at = first, first + 20, 7 do
        cells[at], cells[at + 1], cells[at + 2] = 0, NONE, NONE
        cells[at + 3], cells[at + 4], cells[at + 5] = 0, NONE, NONE
        cells[at + 6] = 0
    end
end

local function add(cells, at, cents, duration)
    local is_first = cells[at + 6] == 0
    cells[at] = cells[at] + cents
    cells[at + 3] = cells[at + 3] + duration
    cells[at + 6] = cells[at + 6] + 1
    if is_first or cents < cells[at + 1] then cells[at + 1] = cents end
    if is_first or cents > cells[at + 2] then cells[at + 2] = cents end
    if is_first or duration < cells[at + 4] then cells[at + 4] = duration end
    if is_first or duration > cells[at + 5] then cells[at + 5] = duration end
end

-- The first two places have the day and the week.  Zurich is an hour ahead all January.
local function take_call(time, key, duration, cents, long_distance)
    local day = math.floor((time + 3600) / 86400)
    local week = math.floor((day + 3) / 7)
    local stored = redis.call("GET", key)
    local cells = stored and { struct.unpack(FORMAT, stored) } or { -1, -1 }
    local filtered = long_distance and 14 or 7

    if cells[1] ~= day then clear(cells, 3) end
    if cells[2] ~= week then clear(cells, 24) end
    cells[1], cells[2] = day, week
    for first = 3, 24, 21 do
        add(cells, first, cents, duration)
        add(cells, first + filtered, cents, duration)
    end
    redis.call("SET", key, struct.pack(FORMAT, unpack(cells, 1, 44)))
    return cells
end

local counts = {}
for campaign = 1, CAMPAIGNS do
    counts[campaign] = 0
end
for at = 1, #ARGV, FIELDS do
    local time = tonumber(ARGV[at])
    local cells = take_call(time, ARGV[at + 1], tonumber(ARGV[at + 2]), tonumber(ARGV[at + 3]),
        ARGV[at + 4] == "t")
    count_matches(counts, time, unpack(cells, 3, 44))
end
for campaign = 1, CAMPAIGNS do
    redis.call("HINCRBY", "matches", campaign, counts[campaign])
end
