import { useMatches } from "@remix-run/react";
import type { ReactNode } from "react";
import { Button, PostForm } from "../form";
import { Page } from "../page";
import type { Screen } from "../site";
import styles from "./console.css?inline";

const SECTIONS = {
  Business: "/admin",
  Quality: "/admin/quality",
  Leaving: "/admin/leaving",
  Care: "/admin/care",
  Support: "/admin/support",
  Health: "/admin/health",
  Record: "/admin/record",
};

type Section = keyof typeof SECTIONS;

export const consoleScreen = (title: Section): Screen => ({ title, styles: [styles] });

export function ConsoleFrame({ children }: { children: ReactNode }) {
  const title = (useMatches().at(-1)?.handle as Screen | undefined)?.title;
  return (
    <Page width="wide">
      <nav className="sections" aria-label="Console">
        {Object.entries(SECTIONS).map(([name, path]) => (
          <a key={name} href={path} aria-current={name === title ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <div className="row spread">
        <h1>{title}</h1>
        <PostForm intent="leave" action="/admin/enter">
          <Button look="quiet">Leave the console</Button>
        </PostForm>
      </div>
      {children}
    </Page>
  );
}
