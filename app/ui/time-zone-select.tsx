import type { ComponentProps } from "react";
import { Select } from "./form";

/** The system's list keeps the names that these places once had. */
const RENAMED: Record<string, string> = {
  Asmera: "Asmara",
  Calcutta: "Kolkata",
  Coral_Harbour: "Atikokan",
  Enderbury: "Kanton",
  Faeroe: "Faroe",
  Godthab: "Nuuk",
  Katmandu: "Kathmandu",
  Kiev: "Kyiv",
  Ponape: "Pohnpei",
  Rangoon: "Yangon",
  Saigon: "Ho Chi Minh",
  Truk: "Chuuk",
};

const labelOf = (zone: string) =>
  zone.replace(/\w+$/, (place) => RENAMED[place] ?? place).replaceAll("_", " ");
const byLabel = (one: string, other: string) => (labelOf(one) < labelOf(other) ? -1 : 1);

export function TimeZoneSelect({
  zones,
  ...props
}: { zones: string[] } & Omit<ComponentProps<typeof Select>, "label">) {
  return (
    <Select label="Time zone" hint="So that he knows your mornings from your nights." {...props}>
      <option value="">Not chosen (times in UTC)</option>
      {[...zones].sort(byLabel).map((zone) => (
        <option key={zone} value={zone}>
          {labelOf(zone)}
        </option>
      ))}
    </Select>
  );
}
