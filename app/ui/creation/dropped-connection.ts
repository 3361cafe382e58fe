// Remix would answer a failed fetch with the error page, which takes the form and its text away.
import type { ClientActionFunction, ClientLoaderFunction, ShouldRevalidateFunction } from "@remix-run/react";
import { NETWORK_ERROR } from "../network";
import { type CreationRefused, stepOf } from "./creation-data";

const RETRY_MS = 2000;

const isDropped = (error: unknown) => error instanceof TypeError;

export const refuseWhenOffline: ClientActionFunction = async ({ request, serverAction }) => {
  const step = stepOf(String((await request.clone().formData()).get("intent")));
  return serverAction().catch((error): CreationRefused => {
    if (!isDropped(error)) throw error;
    return { step, error: NETWORK_ERROR, fields: {}, typed: {} };
  });
};

export const unlessOffline: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  defaultShouldRevalidate && actionResult?.error !== NETWORK_ERROR;

export const loadWhenOnline: ClientLoaderFunction = async ({ serverLoader }) => {
  for (;;) {
    try {
      return await serverLoader();
    } catch (error) {
      if (!isDropped(error)) throw error;
      await new Promise((retry) => setTimeout(retry, RETRY_MS));
    }
  }
};
