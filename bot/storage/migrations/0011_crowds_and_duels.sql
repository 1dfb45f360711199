-- A game that a channel plays by vote, and the state of its current round.
CREATE TABLE crowd_games (
    game_id BIGINT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    -- Null while the game is open. Then 1 if it was won, and its moves less its par.
    won INTEGER,
    against_par INTEGER,
    round INTEGER NOT NULL DEFAULT 0,
    deadline BIGINT,
    began_at BIGINT NOT NULL DEFAULT 0,
    last_closed_at BIGINT NOT NULL DEFAULT 0,
    lone_moves INTEGER NOT NULL DEFAULT 0,
    lone_since BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_crowd_game_a_channel ON crowd_games (channel_id) WHERE won IS NULL;
CREATE INDEX crowd_games_by_guild ON crowd_games (guild_id, game_id);
CREATE INDEX crowd_rounds ON crowd_games (deadline) WHERE deadline IS NOT NULL;

-- Each member's latest vote. `is_lone` marks the member whom `lone_moves` counts.
CREATE TABLE crowd_votes (
    game_id BIGINT NOT NULL REFERENCES crowd_games (game_id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    ballot TEXT NOT NULL,
    round INTEGER NOT NULL,
    voted_at BIGINT NOT NULL,
    carried INTEGER NOT NULL DEFAULT 0,
    is_lone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX crowd_votes_by_user ON crowd_votes (user_id);

-- The id is the `contest_id` of its two games.
CREATE TABLE duels (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    answer TEXT NOT NULL,
    deadline BIGINT NOT NULL,
    variant TEXT NOT NULL,
    deck TEXT NOT NULL,
    code TEXT,
    solution TEXT NOT NULL,
    -- What its message shows, and whether that is its end.
    shown TEXT NOT NULL DEFAULT '',
    settled INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unsettled_duels ON duels (id) WHERE settled = 0;

-- Seat 0 is the challenger's.
CREATE TABLE duellists (
    duel_id BIGINT NOT NULL REFERENCES duels (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (duel_id, seat)
);
CREATE INDEX duellists_by_user ON duellists (user_id);
