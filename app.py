"""Starts the bot on a game panel, which installs requirements.txt and runs one file."""

from bot.cli import launch

if __name__ == "__main__":
    raise SystemExit(launch())
