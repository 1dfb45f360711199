-- A server whose day's post is off, or whose zone was changed, has found the setup too.
UPDATE servers SET offered = 1 WHERE daily_posts = 0 OR zones != '[]';
