import { isRouteErrorResponse, useLocation, useRouteError } from "@remix-run/react";
import { Document } from "./document";
import { Page } from "./page";
import { type RequestDetails, useRequestDetails, useSite } from "./site";

function explain(error: unknown, failure: RequestDetails["failure"], path: string): [string, string] {
  if (failure === "database") {
    return ["Configuration Error", "Service temporarily unavailable. Please try again in a few minutes."];
  }
  if (typeof failure === "object") return ["We cannot open that just now", failure.closed];
  if (failure === "disk-full") {
    return [
      "We could not save that",
      "Our storage is full. Nothing already saved is harmed. Go back and try again soon.",
    ];
  }
  if (isRouteErrorResponse(error) && error.status < 500) {
    const fromUs = typeof error.data === "string" && !error.data.startsWith("Error");
    return [
      error.status === 404 ? "Not found" : "That did not work",
      fromUs ? error.data : "Please go back and try again.",
    ];
  }
  const byPath: Record<string, string> = {
    "/chatbot": "Error loading chat. Please try again.",
    "/create-husband": "Failed to create your husband. Please try again.",
    "/signup": "Failed to create account. Please try again.",
    "/login": "Authentication service is temporarily unavailable. Please try again in a few minutes.",
    "/terms-of-service": "There was an error recording your acceptance. Please try again.",
    "/divorce": "There was an error processing your divorce. Please try again.",
  };
  return ["Something went wrong", byPath[path] ?? "That was our fault. Please try again."];
}

function wayOut(noDatabase: boolean, path: string) {
  if (noDatabase) return { href: "/login", label: "Back to Login" };
  if (path === "/chatbot") return { href: "/create-husband", label: "Create Your Husband Now" };
  return { href: "/", label: "Home" };
}

export function ErrorPage() {
  const { pathname } = useLocation();
  const details = useRequestDetails();
  const { supportEmail } = useSite();
  const [title, explanation] = explain(useRouteError(), details?.failure, pathname);
  const noDatabase = details?.failure === "database";
  const elsewhere = wayOut(noDatabase, pathname);
  return (
    <Document screen={{ title }}>
      <Page>
        <div className="card stack">
          <h1>{title}</h1>
          <p role="alert">{explanation}</p>
          {/* With two leading slashes, a path would name another site. */}
          <a className="button" href={pathname.replace(/^[/\\]+/, "/")}>
            {noDatabase ? "Retry Connection" : "Try Again"}
          </a>
          <a className="button secondary" href={elsewhere.href}>
            {elsewhere.label}
          </a>
          {details && (
            <p className="small muted">
              If you write to {supportEmail}, please quote request id <code>{details.requestId}</code>.
            </p>
          )}
        </div>
      </Page>
    </Document>
  );
}
