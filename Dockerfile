FROM node:26-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:26-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
ENV NODE_ENV=production XDG_CACHE_HOME=/data/cache
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["node", "dist/cli/main.js", "serve", "--host", "0.0.0.0", "--data", "/data"]
