-- Set if the game's contest has forbidden the live table.
ALTER TABLE games ADD COLUMN buttons_only INTEGER NOT NULL DEFAULT 0;
UPDATE games SET buttons_only = 1
    WHERE kind = 'race' AND contest_id IN (SELECT id FROM races WHERE allows_live = 0);
