-- Set if the game's contest has forbidden the live table.
ALTER TABLE games ADD COLUMN buttons_only INTEGER NOT NULL DEFAULT 0;
UPDATE games SET buttons_only = 1
    WHERE kind = 'race' AND contest_id IN (SELECT id FROM races WHERE allows_live = 0);

-- Undos that took back a press which had shown a new card. Older games did not tell these from
-- the rest, so all their undos count, except in FreeCell, which hides nothing.
ALTER TABLE games ADD COLUMN peeks INTEGER;
UPDATE games SET peeks = CASE WHEN variant = 'freecell' THEN 0 ELSE undos END
    WHERE undos IS NOT NULL;

-- Minus the number of unaided wins that a row stands for, which ranks before its score. Older rows
-- have none until the bot next starts, and counts them afresh from the games.
ALTER TABLE standings ADD COLUMN tier INTEGER;
ALTER TABLE standings ADD COLUMN peeks INTEGER;
DROP INDEX standings_in_order;
CREATE INDEX standings_in_order
    ON standings (guild_id, board, tier, score, tiebreak, achieved_at, player_id);
CREATE INDEX standings_without_tier ON standings (player_id) WHERE tier IS NULL;

-- Members who are known to have left a server, and have not played there since.
CREATE TABLE departures (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);
