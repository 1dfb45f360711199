services:
  bot:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    # Discord resets the token of a bot that logs in 1,000 times in a day.
    command: run --pause-on-failure 120
    volumes:
      - data:/data

volumes:
  data:
