services:
  bot:
    build: .
    env_file: .env
    init: true
    # Not `always`: Discord resets the token of a bot that logs in 1,000 times in a day.
    restart: on-failure:10
    volumes:
      - data:/data

volumes:
  data:
