import type { LoaderFunctionArgs } from "@remix-run/node";
import { sendExport } from "~/http/export";
import { requireUser } from "~/http/guards";

export const loader = async (args: LoaderFunctionArgs) => sendExport(args, await requireUser(args));
