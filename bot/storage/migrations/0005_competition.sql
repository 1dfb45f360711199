ALTER TABLE races ADD COLUMN allows_live INTEGER NOT NULL DEFAULT 0;

-- The help that the row's win had. Null where a row is not one win, or is from before the count.
ALTER TABLE standings ADD COLUMN hints INTEGER;
ALTER TABLE standings ADD COLUMN undos INTEGER;
ALTER TABLE standings ADD COLUMN suggestions INTEGER;
-- Times compare as they are shown, in whole seconds.
UPDATE standings SET score = score / 1000 * 1000 WHERE board LIKE '%/time/%';
UPDATE standings SET tiebreak = tiebreak / 1000 * 1000
    WHERE board LIKE '%/moves/%' OR board LIKE '%/wins/%';

-- A variant for each weekday from Monday, with spaces between. A dash is the server's usual one.
ALTER TABLE servers ADD COLUMN daily_rotation TEXT NOT NULL DEFAULT '';

-- Where the podium was posted, and whether its results have changed since.
ALTER TABLE dailies ADD COLUMN channel_id BIGINT;
ALTER TABLE dailies ADD COLUMN message_id BIGINT;
ALTER TABLE dailies ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outdated_dailies ON dailies (day) WHERE outdated > 0;

-- A week's crowning, kept as a day's podium is. The day is its Monday. Points are never stored.
CREATE TABLE leagues (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    posted INTEGER NOT NULL DEFAULT 0,
    claimed_until BIGINT NOT NULL DEFAULT 0,
    channel_id BIGINT,
    message_id BIGINT,
    outdated INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, day)
);
CREATE INDEX unposted_leagues ON leagues (day) WHERE posted = 0;
CREATE INDEX outdated_leagues ON leagues (day) WHERE outdated > 0;

-- Who was given the league's role. Listing a role's members would need a privileged intent.
CREATE TABLE crowns (
    guild_id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL
);

-- Messages that still show a game whose player has deleted their data.
CREATE TABLE erased_tables (
    message_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL
);
