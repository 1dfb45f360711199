-- One row for each proven deal, shared by every game of it. The id is a digest of the deck.
CREATE TABLE pars (
    deck_id BIGINT NOT NULL,
    variant TEXT NOT NULL,
    moves INTEGER NOT NULL,
    grade TEXT,
    PRIMARY KEY (deck_id, variant)
);
-- The par that stood until this game lowered it.
ALTER TABLE records ADD COLUMN par_beaten INTEGER;

-- Set on the deals that are kept for practice at a level. Were those taken from the ranked ones,
-- a player could draw off the hard deals and leave the easy.
ALTER TABLE deal_pool ADD COLUMN level TEXT NOT NULL DEFAULT '';

-- The id is a digest of the deck, and is the `contest_id` of each attempt.
CREATE TABLE puzzles (
    id BIGINT PRIMARY KEY,
    level TEXT NOT NULL,
    offered INTEGER NOT NULL DEFAULT 0,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    record TEXT NOT NULL
);

CREATE TABLE puzzle_posts (
    guild_id BIGINT NOT NULL,
    puzzle_id BIGINT NOT NULL REFERENCES puzzles (id),
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    PRIMARY KEY (guild_id, puzzle_id)
);

-- Which game was a player's first try at a puzzle. How it went is read from the game.
CREATE TABLE puzzle_tries (
    player_id BIGINT NOT NULL,
    puzzle_id BIGINT NOT NULL REFERENCES puzzles (id),
    game_id BIGINT NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    guild_id BIGINT,
    PRIMARY KEY (player_id, puzzle_id)
);
CREATE INDEX puzzle_tries_by_guild ON puzzle_tries (guild_id, puzzle_id);
