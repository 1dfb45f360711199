services:
  bot:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    # Discord resets the token of a bot that logs in 1,000 times in a day.
    command: run --pause-on-failure 120
    # The live table needs this line, WEB_PORT=8470 and a TLS proxy on this machine.
    # ports: ["127.0.0.1:8470:8470"]
    # Docker's default keeps the whole log for as long as the container lives.
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
    volumes:
      - data:/data

volumes:
  data:
