FROM node:22-slim AS activity
WORKDIR /src/web
COPY web/package.json .
RUN npm install --omit=dev --ignore-scripts --no-package-lock
COPY web/discord-sdk.js .
RUN npm run activity

FROM python:3.12-slim AS build
WORKDIR /src
COPY . .
COPY --from=activity /src/web/page/discord-sdk.js web/page/
RUN python -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir -c constraints.txt '.[postgres]'

FROM python:3.12-slim
RUN useradd --system --uid 10001 solitaire && install -d -o solitaire /data
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH DATABASE_URL=/data/solitaire.db METRICS_PORT=9108 WEB_HOST=0.0.0.0
USER solitaire
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['METRICS_PORT'] + '/health', timeout=5)"]
ENTRYPOINT ["solitaire-bot"]
CMD ["run"]
