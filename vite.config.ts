import { fileURLToPath } from "node:url";
import { vitePlugin as remix } from "@remix-run/dev";
import { defineConfig } from "vite";
import remixConfig from "./remix.config.js";
import { runtimePackages } from "./scripts/bundle";

export default defineConfig(({ command, isSsrBuild }) => ({
  plugins: [remix(remixConfig)],
  resolve: { alias: { "~": fileURLToPath(new URL("app", import.meta.url)) } },
  ssr: command === "build" ? { noExternal: true, external: runtimePackages } : {},
  define: command === "build" ? { "process.env.NODE_ENV": '"production"' } : {},
  build: {
    // The server's bundle holds the inline scripts, which browsers run too.
    target: isSsrBuild ? "es2020" : ["chrome90", "safari15", "firefox98"],
    reportCompressedSize: false,
    assetsInlineLimit: 0,
    rollupOptions: {
      // Routes that only the server runs leave empty chunks.
      onLog: (level, log, print) => log.code === "EMPTY_BUNDLE" || print(level, log),
      // `packagePath` counts on every bundle lying two folders down.
      output: isSsrBuild ? { chunkFileNames: "[name]-[hash].js" } : {},
    },
  },
  logLevel: "warn",
}));
