import type { ReactNode } from "react";
import type { Verdict } from "~/domain/replies/feedback";
import { REPORT_REASONS } from "~/domain/replies/report-reasons";
import { Button, Checkbox, ErrorSummary, Field, PostForm, type Problem, Select, TextArea } from "../form";
import { useServerForm } from "../use-server-form";

export interface Steerable {
  /** As he wrote it, with its asterisks. */
  content: string;
  canEdit: boolean;
  canRegenerate: boolean;
  feedback?: Verdict & { shared: boolean };
}

const RATINGS = { good: "Good reply", bad: "Not good" };

interface FoldProps {
  title: string;
  intent: string;
  problems: Problem[];
  open?: boolean;
  children: ReactNode;
}

const Fold = ({ title, intent, problems, open, children }: FoldProps) => (
  <details className="fold" open={open || problems.length > 0}>
    <summary>{title}</summary>
    <PostForm intent={intent} className="stack">
      {children}
    </PostForm>
  </details>
);

export function ReplyOptions({ content, canEdit, canRegenerate, feedback }: Steerable) {
  const hint = useServerForm({ intent: "regenerate" });
  const edit = useServerForm({ intent: "edit-reply", defaults: { message: content } });
  const rate = useServerForm({ intent: "rate" });
  const report = useServerForm({
    intent: "report",
    defaults: { reason: feedback?.reason, share: feedback?.shared ? "on" : undefined },
  });
  return (
    <>
      <ErrorSummary problems={[hint, edit, rate, report].flatMap(({ problems }) => problems)} />
      <PostForm intent="rate" className="rating">
        {Object.entries(RATINGS).map(([rating, label]) => {
          const given = feedback?.rating === rating;
          return (
            <Button
              key={rating}
              look={given ? "primary" : "secondary"}
              name="rating"
              value={given ? "" : rating}
              aria-pressed={given}
            >
              {label}
            </Button>
          );
        })}
      </PostForm>
      <div>
        {(canRegenerate || hint.problems.length > 0) && (
          <Fold title="Ask for another reply" intent="regenerate" problems={hint.problems}>
            <Field
              {...hint.field("hint")}
              label="A hint, if you like"
              hint="This reply stays, one step back."
              placeholder="Shorter, and take my side"
              autoComplete="off"
            />
            <input type="hidden" name="silent" value="on" />
            <Button>Regenerate</Button>
          </Fold>
        )}
        {(canEdit || edit.problems.length > 0) && (
          <Fold title="Edit his words" intent="edit-reply" problems={edit.problems}>
            <TextArea
              {...edit.field("message")}
              label="What he should have said"
              hint="He will go on from your version."
              rows={5}
            />
            <Button>Save his reply</Button>
          </Fold>
        )}
        <Fold
          title={feedback?.reason ? "Your report" : "Report or share this reply"}
          intent="report"
          problems={report.problems}
        >
          <Select {...report.field("reason")} label="What was wrong">
            <option value="">Nothing to report</option>
            {Object.entries(REPORT_REASONS).map(([reason, label]) => (
              <option key={reason} value={reason}>
                {label}
              </option>
            ))}
          </Select>
          <Checkbox
            {...report.field("share")}
            label="Let the people who run this site read this one reply"
            hint="Without this, they see only your rating and reason. They never see your own messages."
          />
          <Button>Send</Button>
        </Fold>
      </div>
    </>
  );
}
