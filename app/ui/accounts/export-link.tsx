import { Alert } from "../alert";
import { Button, PostForm } from "../form";
import { Page } from "../page";

export function ExportLink({ token }: { token?: string }) {
  return (
    <Page>
      <div className="card stack">
        <h1>Download your data</h1>
        {token ? (
          <PostForm action="/export/file" className="stack">
            <p>One ZIP file, with your account, your whole conversation and its media.</p>
            <input type="hidden" name="token" value={token} />
            <Button>Download</Button>
          </PostForm>
        ) : (
          <Alert tone="bad">
            This link has expired. You can <a href="/settings">export from Settings</a>, or ask support for a
            new one.
          </Alert>
        )}
      </div>
    </Page>
  );
}
