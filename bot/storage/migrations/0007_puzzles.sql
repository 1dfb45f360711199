-- 1 if the stored solution is proven the shortest, 0 until that is tried, and -1 if it failed.
ALTER TABLE puzzles ADD COLUMN measured INTEGER NOT NULL DEFAULT 0;

-- The level that was asked for by name, which Next keeps.
ALTER TABLE puzzle_posts ADD COLUMN asked_level TEXT;
ALTER TABLE puzzle_tries ADD COLUMN asked_level TEXT;

-- A missed try goes on as practice, so its game does not tell when it was missed.
-- For tries that are already stored, the last move is the nearest time known.
ALTER TABLE puzzle_tries ADD COLUMN missed_at BIGINT;
UPDATE puzzle_tries SET missed_at = (
    SELECT updated_at FROM games WHERE games.id = puzzle_tries.game_id AND practice IS NOT NULL
);

-- A win on the bot's advice earns no credit for beating par.
UPDATE records SET par_beaten = NULL
WHERE par_beaten IS NOT NULL AND game_id IN (SELECT id FROM games WHERE coached = 1 OR hints > 0);

-- A code deals a whole deal, so a game that began part of the way through has none.
UPDATE games SET code = NULL
WHERE code IS NOT NULL AND id IN (SELECT game_id FROM records WHERE prelude != '');
