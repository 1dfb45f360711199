-- A link until it is opened, and then a page's session. Only a digest of the secret is kept.
CREATE TABLE live_passes (
    digest TEXT PRIMARY KEY,
    is_link INTEGER NOT NULL,
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    guild_id BIGINT,
    channel_id BIGINT NOT NULL,
    parent_channel_id BIGINT,
    name TEXT NOT NULL,
    locale TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    present_until BIGINT NOT NULL
);
CREATE INDEX live_passes_of_game ON live_passes (game_id);

-- The table from which a member launched an Activity, since a launch can carry no data.
CREATE TABLE live_launches (
    instance_id TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (instance_id, user_id)
);
CREATE INDEX live_launches_of_game ON live_launches (game_id);
