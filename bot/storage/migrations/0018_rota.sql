-- From here on, a null `daily_variant` means the rota. Earlier versions wrote Klondike draw 1
-- whenever they saved a server, chosen or not. It counts as a choice if an admin built a week round
-- it, or came back to it from another game.
UPDATE servers SET daily_variant = NULL WHERE daily_variant = 'klondike-1'
    AND REPLACE(REPLACE(daily_rotation, '-', ''), ' ', '') = ''
    AND id NOT IN (SELECT guild_id FROM dailies WHERE variant != 'klondike-1');

-- The bot was running during each of these spans, and down between them.
CREATE TABLE uptime (
    began_at BIGINT PRIMARY KEY,
    ended_at BIGINT NOT NULL
);

-- This is the member's DM channel, since Discord is wary of a bot that opens many.
ALTER TABLE reminders ADD COLUMN inbox_id BIGINT;
