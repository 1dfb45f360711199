-- Each time zone that the server has had, as JSON. With none, its days go by UTC.
ALTER TABLE servers ADD COLUMN zones TEXT NOT NULL DEFAULT '[]';
-- Whether the day's post is wanted. A server that set up its daily and has no channel for it was
-- told that nothing would be posted.
ALTER TABLE servers ADD COLUMN daily_posts INTEGER NOT NULL DEFAULT 1;
UPDATE servers SET daily_posts = 0 WHERE daily_variant IS NOT NULL AND daily_channel_id IS NULL;
-- Set once an admin has been offered the day's post, or has found the setup.
ALTER TABLE servers ADD COLUMN offered INTEGER NOT NULL DEFAULT 0;
-- When the daily channel's next post is due, and the last day on which anybody played. That is null
-- from when a channel is chosen until its first post.
ALTER TABLE servers ADD COLUMN next_post_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN played_day INTEGER;
UPDATE servers SET played_day = (SELECT MAX(day) FROM dailies WHERE guild_id = servers.id);
CREATE INDEX servers_by_next_post ON servers (next_post_at) WHERE daily_channel_id IS NOT NULL;

-- A server's one post of a day. It needs no deal, so it has no row in `dailies` until somebody plays.
-- `finishes` is how many had finished its deal or solved its puzzle when it was last outdated.
CREATE TABLE day_posts (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    day INTEGER NOT NULL,
    ends_at BIGINT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    finishes INTEGER NOT NULL DEFAULT 0,
    posted INTEGER NOT NULL DEFAULT 0,
    claimed_until BIGINT NOT NULL DEFAULT 0,
    channel_id BIGINT,
    message_id BIGINT,
    outdated INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, day)
);
CREATE INDEX unposted_days ON day_posts (day) WHERE posted = 0;
CREATE INDEX outdated_days ON day_posts (day) WHERE outdated > 0;
CREATE INDEX open_days ON day_posts (ends_at) WHERE closed = 0;

-- The last day on which a podium or a crowning was posted gets no other post.
INSERT INTO day_posts (id, guild_id, day, ends_at, closed, posted)
SELECT guild_id, guild_id, MAX(day), 0, 1, 1 FROM (
    SELECT guild_id, day + 1 AS day FROM dailies WHERE claimed_until > 0
    UNION ALL SELECT guild_id, day + 7 FROM leagues WHERE message_id IS NOT NULL
) AS earlier WHERE guild_id IN (SELECT id FROM servers) GROUP BY guild_id;

-- A week now joins the league when its first daily is dealt, and not when that daily ends.
INSERT INTO leagues (id, guild_id, day)
SELECT MIN(id), guild_id, day - (day + 3) % 7 FROM dailies WHERE posted = 0
GROUP BY guild_id, day - (day + 3) % 7 ON CONFLICT DO NOTHING;
DROP INDEX unposted_dailies;

ALTER TABLE leagues ADD COLUMN ends_at BIGINT NOT NULL DEFAULT 0;
UPDATE leagues SET ends_at = CAST(day + 7 AS BIGINT) * 86400000;
ALTER TABLE daily_tries ADD COLUMN ends_at BIGINT NOT NULL DEFAULT 0;
UPDATE daily_tries SET ends_at = CAST(day + 1 AS BIGINT) * 86400000;
CREATE INDEX daily_tries_by_end ON daily_tries (ends_at);

CREATE TABLE daily_puzzles (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    day INTEGER NOT NULL,
    puzzle_id BIGINT NOT NULL REFERENCES puzzles (id),
    PRIMARY KEY (guild_id, day)
);

-- `hour` is in the server's zone, and `channel_id` is where the member asked.
CREATE TABLE reminders (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    hour INTEGER NOT NULL,
    locale TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    sent_day INTEGER NOT NULL DEFAULT 0,
    ignored INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, guild_id)
);
CREATE INDEX reminders_by_time ON reminders (due_at);
CREATE INDEX reminders_by_guild ON reminders (guild_id);
