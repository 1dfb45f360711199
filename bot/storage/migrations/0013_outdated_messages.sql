-- How many times a puzzle's results have changed since its post was drawn.
ALTER TABLE puzzle_posts ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outdated_puzzle_posts ON puzzle_posts (guild_id) WHERE outdated > 0;

-- The message that told the racers of the start, until it is deleted.
ALTER TABLE races ADD COLUMN gun_id BIGINT;
