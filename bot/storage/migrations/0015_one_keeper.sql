-- Every message that the bot keeps true, apart from games' tables. `Post` explains the columns.
-- A post is live while a deleted message would be worth sending again.
CREATE TABLE posts (
    kind TEXT NOT NULL,
    id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT,
    message_id BIGINT,
    about BIGINT NOT NULL,
    changes INTEGER NOT NULL DEFAULT 0,
    shown TEXT NOT NULL DEFAULT '',
    due_at BIGINT,
    claimed_at BIGINT,
    live INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, id)
);
CREATE INDEX posts_by_subject ON posts (guild_id, kind, about);
CREATE INDEX due_posts ON posts (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX one_post_a_day ON posts (guild_id, about) WHERE kind = 'day';

-- An id holds the moment that it was made, which is when its first message was claimed.
INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at, claimed_at, live)
SELECT 'race', id, guild_id, channel_id, message_id, id, CASE WHEN settled = 0 THEN 0 END,
    CASE WHEN message_id IS NULL THEN id / 4194304 + 1420070400000 END, 1 - settled FROM races;
INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at, live)
SELECT 'race-start', id, guild_id, channel_id, gun_id, id, 0, 1 FROM races WHERE gun_id IS NOT NULL;
DROP INDEX unsettled_races;
ALTER TABLE races DROP COLUMN message_id;
ALTER TABLE races DROP COLUMN settled;
ALTER TABLE races DROP COLUMN gun_id;
CREATE INDEX races_by_guild ON races (guild_id, deadline);

INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at, claimed_at, live)
SELECT 'duel', id, guild_id, channel_id, message_id, id, CASE WHEN settled = 0 THEN 0 END,
    CASE WHEN message_id IS NULL THEN id / 4194304 + 1420070400000 END, 1 - settled FROM duels;
DROP INDEX unsettled_duels;
-- Accepting a duel now moves its deadline, which therefore no longer says when it was sent.
ALTER TABLE duels ADD COLUMN invited_at BIGINT NOT NULL DEFAULT 0;
UPDATE duels SET invited_at = deadline - 86400000;
ALTER TABLE duels DROP COLUMN message_id;
ALTER TABLE duels DROP COLUMN shown;
ALTER TABLE duels DROP COLUMN settled;

INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at)
SELECT 'puzzle', message_id, guild_id, channel_id, message_id, puzzle_id,
    CASE WHEN outdated > 0 THEN 0 END FROM puzzle_posts WHERE message_id IS NOT NULL;
DROP INDEX outdated_puzzle_posts;
ALTER TABLE puzzle_posts DROP COLUMN channel_id;
ALTER TABLE puzzle_posts DROP COLUMN message_id;
ALTER TABLE puzzle_posts DROP COLUMN outdated;

INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at, claimed_at, live)
SELECT 'day', id, guild_id, channel_id, message_id, day,
    CASE WHEN posted = 0 OR closed = 0 OR outdated > 0 THEN 0 END,
    CASE WHEN posted = 0 AND claimed_until > 0 THEN id / 4194304 + 1420070400000 END, 1 - closed
FROM day_posts;
DROP TABLE day_posts;

-- Format 6 posted a day's podium by itself.
INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at)
SELECT 'podium', id, guild_id, channel_id, message_id, day, CASE WHEN outdated > 0 THEN 0 END
FROM dailies WHERE message_id IS NOT NULL;
DROP INDEX outdated_dailies;
ALTER TABLE dailies DROP COLUMN posted;
ALTER TABLE dailies DROP COLUMN claimed_until;
ALTER TABLE dailies DROP COLUMN channel_id;
ALTER TABLE dailies DROP COLUMN message_id;
ALTER TABLE dailies DROP COLUMN outdated;

-- From here on, `leagues.posted` says that the week has ended and has its row in `posts`.
UPDATE leagues SET outdated = 1, channel_id = (
    SELECT daily_channel_id FROM servers WHERE servers.id = leagues.guild_id
) WHERE posted = 0 AND claimed_until > 0;
INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at, claimed_at)
SELECT 'crowning', id, guild_id, channel_id, message_id, day, CASE WHEN outdated > 0 THEN 0 END,
    CASE WHEN posted = 0 THEN ends_at END FROM leagues WHERE posted = 1 OR claimed_until > 0;
UPDATE leagues SET posted = 1 WHERE claimed_until > 0;
DROP INDEX outdated_leagues;
ALTER TABLE leagues DROP COLUMN claimed_until;
ALTER TABLE leagues DROP COLUMN channel_id;
ALTER TABLE leagues DROP COLUMN message_id;
ALTER TABLE leagues DROP COLUMN outdated;

INSERT INTO posts (kind, id, guild_id, channel_id, message_id, about, due_at)
SELECT 'erased', message_id, guild_id, channel_id, message_id, 0, 0 FROM erased_tables;
DROP TABLE erased_tables;

-- A table keeps its post in its game's row, so that a click writes nothing more. `changes` counts
-- those that left the revision alone. With no message and no claim, it wants no message.
ALTER TABLE games ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN claimed_at BIGINT;
UPDATE games SET claimed_at = id / 4194304 + 1420070400000
    WHERE private = 0 AND message_id IS NULL AND shown_revision < 0;
DROP INDEX games_ahead_of_chat;
CREATE INDEX games_ahead_of_chat ON games (id) WHERE private = 0
    AND (shown_revision < revision OR changes > 0) AND COALESCE(message_id, claimed_at) IS NOT NULL;

-- A duel's game counts in stats only once the duel has been accepted.
ALTER TABLE games ADD COLUMN counted INTEGER NOT NULL DEFAULT 1;
UPDATE games SET counted = 0
    WHERE kind = 'duel' AND contest_id IN (SELECT id FROM duels WHERE answer != 'accepted');

-- A ranked win left its player in this place on the all-time board of times.
ALTER TABLE records ADD COLUMN place INTEGER;

-- A round began at this revision of its game, so that a vote on an older position cannot join it.
ALTER TABLE crowd_games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- These members' data is being erased, a batch at a time.
CREATE TABLE erasures (user_id BIGINT PRIMARY KEY);

-- The winners of a finished contest, once stats have asked. Player 0 says that there were none.
CREATE TABLE honours (
    contest_id BIGINT NOT NULL,
    award TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    place INTEGER NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (contest_id, award, place)
);
CREATE INDEX honours_by_player ON honours (player_id);
CREATE INDEX contest_games_by_player ON games (player_id, contest_id) WHERE contest_id IS NOT NULL;
