ALTER TABLE games ADD COLUMN redos INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN live INTEGER NOT NULL DEFAULT 0;
-- Null for a game from before aids were counted.
ALTER TABLE games ADD COLUMN hints INTEGER;
ALTER TABLE games ADD COLUMN undos INTEGER;
ALTER TABLE games ADD COLUMN suggestions INTEGER;

-- The server whose members can see the game's message, which need not be the one where it counts.
ALTER TABLE games ADD COLUMN shown_in BIGINT;
UPDATE games SET shown_in = guild_id WHERE private = 0 AND status = 'open';
DROP INDEX open_games;
CREATE INDEX open_games ON games (shown_in) WHERE status = 'open';

-- What a click did, the table's move count after it, and when. Null in older rows.
ALTER TABLE steps ADD COLUMN note TEXT;
ALTER TABLE steps ADD COLUMN moves INTEGER;
ALTER TABLE steps ADD COLUMN played_at BIGINT;

ALTER TABLE records ADD COLUMN prelude TEXT NOT NULL DEFAULT '';
-- A finished game's steps as JSON: for each, how many moves it made, then `moves` and `played_at`.
ALTER TABLE records ADD COLUMN clicks TEXT NOT NULL DEFAULT '';

ALTER TABLE players ADD COLUMN knows_autoplay INTEGER NOT NULL DEFAULT 0;

-- Display names as they were last seen, since a mention that pings nobody may show as a raw id.
CREATE TABLE names (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);

-- Ids with spaces between.
ALTER TABLE servers ADD COLUMN public_channels TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN threads INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN league_role_id BIGINT;
ALTER TABLE servers ADD COLUMN log_channel_id BIGINT;

ALTER TABLE spectators ADD COLUMN cheered_at BIGINT NOT NULL DEFAULT 0;

CREATE INDEX games_as_dealt ON games (player_id, id);

-- Members whom a server keeps off its boards. The digest stands for the member, and outlasts their
-- deleted data. From here on `games.struck` is a set of bits, one for each reason.
CREATE TABLE bans (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (guild_id, digest)
);
