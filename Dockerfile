# tests/release/container.test.ts replays these steps, so keep to FROM, ARG, ENV, WORKDIR, COPY and RUN.
FROM node:20-bookworm-slim AS base
WORKDIR /app

FROM base AS build
# better-sqlite3 is compiled where it has no ready binary.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates g++ make python3
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY . .
RUN npm run build
# --omit=dev would keep Prisma's CLI and TypeScript, which are optional peers. The image has no GPU drivers.
RUN npm pkg delete devDependencies && npm prune --legacy-peer-deps --ignore-scripts \
  && rm -rf node_modules/@node-llama-cpp/*-cuda* node_modules/@node-llama-cpp/*-vulkan

# The encoder is always included. Add any of: speech chat
ARG EMBEDDED_MODELS=""
# A rebuilt image keeps the chat model that it has always had. HuggingFaceTB/SmolLM3-3B:q4 is the better one.
ARG EMBEDDED_CHAT_MODEL=HuggingFaceTB/SmolLM2-1.7B-Instruct
RUN MODELS_DIR=models node bin/dearly.js fetch-models sentences $EMBEDDED_MODELS

FROM base AS app
COPY --from=build /app/package.json package.json
COPY --from=build /app/node_modules node_modules
COPY --from=build --chown=node:node /app/models models
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/bin bin
COPY --from=build /app/build build
RUN ln -s /app/bin/dearly.js /usr/local/bin/dearly && install -d -o node -g node /data/dearly
ENV NODE_ENV=production PORT=3000 MODELS_DIR=/app/models DATA_DIR=/data/dearly
EXPOSE 3000

# For Fly.io. LiteFS needs root to mount its file system, and starts the app as `node` (litefs.yml).
FROM app AS fly
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates fuse3 \
  && rm -rf /var/lib/apt/lists/* && echo user_allow_other >> /etc/fuse.conf
COPY --from=flyio/litefs:0.5 /usr/local/bin/litefs /usr/local/bin/litefs
COPY litefs.yml /etc/litefs.yml
ENV LITEFS_DIR=/litefs LITEFS_URL=http://localhost:20202 DATABASE_PATH=/litefs/dearly.db
ENTRYPOINT ["litefs", "mount"]

# The default: one machine anywhere, with a volume at /data.
FROM app AS standalone
USER node
VOLUME /data
HEALTHCHECK --start-period=2m CMD ["node", "-e", "fetch(`http://localhost:${process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["node", "bin/dearly.js", "serve"]
