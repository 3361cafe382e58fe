import { CHOICES } from "~/domain/companions/options";
import { Select } from "../form";

export interface FieldState {
  name: string;
  defaultValue: string | undefined;
  error: string | undefined;
}

const worded = (value: string) => value.charAt(0).toUpperCase() + value.slice(1).replace("-", " ");

/** An optional choice has no blank: its first value means "without". */
export function Choice({
  name,
  optional,
  ...props
}: FieldState & { disabled?: boolean; optional?: boolean }) {
  const { label, values } = CHOICES[name as keyof typeof CHOICES];
  return (
    <Select name={name} label={label} required={!optional} {...props}>
      {!optional && <option value="">Choose…</option>}
      {values.map((value, at) => (
        <option key={value} value={optional && at === 0 ? "" : value}>
          {worded(value)}
        </option>
      ))}
    </Select>
  );
}
