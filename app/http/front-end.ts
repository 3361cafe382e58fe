import { readdirSync } from "node:fs";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import type { ServerBuild } from "@remix-run/node";
import express, { type RequestHandler } from "express";
import { packagePath } from "~/platform/package-root";

/** The routes and their static files: built, or from Vite while developing. */
export interface FrontEnd {
  build: ServerBuild | (() => Promise<ServerBuild>);
  assets: RequestHandler;
}

export async function builtFrontEnd(): Promise<FrontEnd> {
  const folder = packagePath("build/client");
  const precompressed = new Set(readdirSync(`${folder}/assets`).map((name) => `/${name}`));
  const files = new Set(readdirSync(folder, { recursive: true }).map((name) => `/${name}`));
  const others = express.static(folder, { maxAge: "1h", index: false, redirect: false });

  const assets = express
    .Router()
    .use("/assets", (request, response, next) => {
      response.vary("Accept-Encoding");
      if (precompressed.has(`${request.path}.br`) && request.acceptsEncodings("br")) {
        response.type(extname(request.path)).set("Content-Encoding", "br");
        request.url = `${request.path}.br`;
      }
      next();
    })
    .use("/assets", express.static(`${folder}/assets`, { immutable: true, maxAge: "1y", fallthrough: false }))
    // Asking the disk about every page's address would cost more than some pages do.
    .use((request, response, next) => (files.has(request.path) ? others(request, response, next) : next()));

  return { assets, build: await import(pathToFileURL(packagePath("build/server/index.js")).href) };
}
