CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    season INTEGER NOT NULL DEFAULT 1,
    daily_variant TEXT,
    daily_channel_id BIGINT,
    joined INTEGER NOT NULL DEFAULT 0,
    removed_at BIGINT
);

CREATE TABLE spectators (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    cheered INTEGER NOT NULL DEFAULT 0,
    vote TEXT,
    vote_revision INTEGER,
    voted_at BIGINT,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX spectators_by_user ON spectators (user_id);

CREATE TABLE crew (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    invited INTEGER NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX crew_by_user ON crew (user_id);

CREATE TABLE dailies (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    variant TEXT NOT NULL,
    deck TEXT NOT NULL,
    code TEXT,
    solution TEXT NOT NULL,
    posted INTEGER NOT NULL DEFAULT 0,
    claimed_until BIGINT NOT NULL DEFAULT 0,
    UNIQUE (guild_id, day)
);
CREATE INDEX unposted_dailies ON dailies (day) WHERE posted = 0;

-- Who has begun today's deal. It outlasts a player's deleted data, but only until the day ends.
CREATE TABLE daily_tries (
    daily_id BIGINT NOT NULL REFERENCES dailies (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (daily_id, digest)
);

CREATE TABLE races (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    variant TEXT NOT NULL,
    time_limit BIGINT NOT NULL,
    stage TEXT NOT NULL,
    started_at BIGINT,
    deadline BIGINT NOT NULL,
    rematch_id BIGINT,
    settled INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unsettled_races ON races (id) WHERE settled = 0;

CREATE TABLE racers (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    game_id BIGINT NOT NULL,
    PRIMARY KEY (race_id, user_id)
);
CREATE INDEX racers_by_user ON racers (user_id);
