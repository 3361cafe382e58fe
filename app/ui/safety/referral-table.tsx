import { CRISIS_NAMES } from "~/domain/safety/crisis-names";
import type { YearOfReferrals } from "~/domain/safety/referral-counts";

export function ReferralTable({ year, counts, total, dismissed }: YearOfReferrals) {
  const row = (reason: string, count = 0) => (
    <tr key={reason}>
      <th scope="row">{reason}</th>
      <td>{count.toLocaleString("en-US")}</td>
    </tr>
  );
  return (
    <table className="referrals">
      <caption>{year}</caption>
      <tbody>{CRISIS_NAMES.map(([kind, reason]) => row(reason, counts[kind]))}</tbody>
      <tfoot>
        {row("All referrals", total)}
        {row("Of these, marked “That's not what I meant”", dismissed)}
      </tfoot>
    </table>
  );
}
