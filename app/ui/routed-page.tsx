import { RemixBrowser } from "@remix-run/react";

export const adopt = () => ({ container: document, content: <RemixBrowser /> });
