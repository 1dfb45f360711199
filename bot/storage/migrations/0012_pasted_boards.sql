-- Where a game starts, if it was pasted as a board that no deck deals.
ALTER TABLE records ADD COLUMN board TEXT;
