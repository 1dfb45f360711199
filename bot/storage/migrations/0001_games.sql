-- Ids are Discord snowflakes, times are Unix milliseconds, and truth values are 0 or 1.

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    player_id BIGINT NOT NULL,
    guild_id BIGINT,
    variant TEXT NOT NULL,
    code TEXT,
    private INTEGER NOT NULL,
    kind TEXT NOT NULL,
    contest_id BIGINT,
    sealed_until BIGINT NOT NULL,
    season INTEGER NOT NULL,
    struck INTEGER NOT NULL,
    proven INTEGER NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    practice TEXT,
    status TEXT NOT NULL,
    revision INTEGER NOT NULL,
    depth INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    started_at BIGINT,
    updated_at BIGINT NOT NULL,
    ended_at BIGINT,
    peak_cards INTEGER NOT NULL,
    peak_moves INTEGER NOT NULL,
    peak_time BIGINT NOT NULL,
    peak_at BIGINT NOT NULL,
    coached INTEGER NOT NULL,
    seats TEXT NOT NULL,
    mover_id BIGINT,
    takes_suggestions INTEGER NOT NULL,
    layout TEXT NOT NULL,
    scene TEXT NOT NULL
);
CREATE INDEX games_by_player ON games (player_id, status);
CREATE INDEX games_by_guild ON games (guild_id);
CREATE INDEX open_games ON games (guild_id) WHERE status = 'open';
CREATE INDEX games_by_contest ON games (contest_id) WHERE contest_id IS NOT NULL;

-- The bulky part of a game, which a click neither reads nor writes. The line is filled in at the end.
CREATE TABLE records (
    game_id BIGINT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    deck TEXT NOT NULL,
    solution TEXT NOT NULL,
    line TEXT NOT NULL
);

-- An open game's undo stack: one row a click, with the position before it.
CREATE TABLE steps (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    depth INTEGER NOT NULL,
    line TEXT NOT NULL,
    layout TEXT NOT NULL,
    PRIMARY KEY (game_id, depth)
);

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    settings INTEGER NOT NULL
);

-- Each player's best on each board, so that a page costs the same however many games were played.
-- Lower scores and tiebreaks rank higher.
CREATE TABLE standings (
    guild_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    score BIGINT NOT NULL,
    tiebreak BIGINT NOT NULL,
    achieved_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, guild_id, board)
);
CREATE INDEX standings_in_order
    ON standings (guild_id, board, score, tiebreak, achieved_at, player_id);

CREATE TABLE deal_pool (
    deck TEXT PRIMARY KEY,
    variant TEXT NOT NULL,
    code TEXT,
    solution TEXT NOT NULL
);

CREATE TABLE synced_commands (
    application_id BIGINT PRIMARY KEY,
    digest TEXT NOT NULL
);
