import { dollars, METHOD_NAMES } from "~/domain/billing/offers";
import type { CheckoutView } from "~/domain/billing/shop";
import { Button, Checkbox, ErrorSummary, Field, PostForm, Select } from "../form";
import { PendingLabels } from "../inline-script";
import { Heading, Page } from "../page";
import { useServerForm } from "../use-server-form";
import { Features } from "./features";

const METHOD_HINTS = { card: "Renews monthly", paypal: "Renews monthly", crypto: "A 30-day pass, in USDC" };

const LABELS = {
  fullName: "Full Name",
  address: "Address",
  city: "City",
  state: "State",
  zipCode: "ZIP Code",
};

type FieldOf = ReturnType<typeof useServerForm>["field"];

function Address({ field, countries }: { field: FieldOf; countries: CheckoutView["countries"] }) {
  const labelled = (name: keyof typeof LABELS) => ({ ...field(name), label: LABELS[name] });
  return (
    <section className="card stack">
      <h2>Billing information</h2>
      <Field {...labelled("fullName")} autoComplete="billing name" required />
      <Field {...labelled("address")} autoComplete="billing street-address" required />
      <Field {...labelled("city")} autoComplete="billing address-level2" required />
      <div className="pair">
        <Field {...labelled("state")} autoComplete="billing address-level1" />
        <Field {...labelled("zipCode")} autoComplete="billing postal-code" />
      </div>
      <Select {...field("country")} label="Country" autoComplete="billing country">
        {countries.map(({ code, name }) => (
          <option key={code} value={code}>
            {name}
          </option>
        ))}
      </Select>
    </section>
  );
}

function Methods({ field, methods }: { field: FieldOf; methods: CheckoutView["methods"] }) {
  const { id, defaultValue, error } = field("method");
  const chosen = methods.find(({ method }) => method === defaultValue) ?? methods[0];
  return (
    <fieldset className="methods" id={id}>
      <legend>Payment method</legend>
      {methods.map(({ method }) => (
        <label className="check" key={method}>
          <input type="radio" name="method" value={method} defaultChecked={method === chosen?.method} />
          <span>
            {METHOD_NAMES[method]} <small className="muted">{METHOD_HINTS[method]}</small>
          </span>
        </label>
      ))}
      {error && <p className="field-error">{error}</p>}
    </fieldset>
  );
}

/** What the buyer gave for a checkout that they have come back from. */
interface Earlier {
  address: Record<string, string>;
  method?: string;
  problem?: string;
}

export function Checkout({
  offer,
  items,
  cents,
  features,
  methods,
  switching,
  ...view
}: CheckoutView & Earlier) {
  const { fullName, address, method, problem } = view;
  const { field, problems } = useServerForm({ defaults: { fullName, country: "US", ...address, method } });
  // Five fields share one message, so the summary must say whose it is.
  const inAddress = Object.entries(LABELS).flatMap(([name, label]) => {
    const { id, error } = field(name);
    return error ? [{ id, message: `${label}: ${error}` }] : [];
  });
  const elsewhere = problems.filter((problem) => !inAddress.some(({ id }) => id === problem.id));
  return (
    <Page width="wide">
      <Heading title={switching ? "Switch payment method" : view.name}>
        {switching
          ? "You keep your plan, and no day is paid for twice."
          : "You pay on the provider's own page. We never see your card."}
      </Heading>
      <PostForm className="checkout">
        <ErrorSummary
          problems={problem && problems.length === 0 ? [{ message: problem }] : [...inAddress, ...elsewhere]}
        />
        <input type="hidden" name="plan" value={offer.plan} />
        <input type="hidden" name="quote" value={view.quote} />
        {offer.smsAddOn && <input type="hidden" name="sms" value="on" />}
        {switching && <input type="hidden" name="switching" value="on" />}
        <Address field={field} countries={view.countries} />
        <section className="card stack">
          <h2>Your order</h2>
          <Methods field={field} methods={methods} />
          <Features features={features} />
          <dl className="facts">
            {items.map((item) => (
              <div key={item.id}>
                <dt>{item.name}</dt>
                <dd>{dollars(item.cents)}</dd>
              </div>
            ))}
            <div className="total">
              <dt>Total</dt>
              <dd>
                {dollars(cents)}
                <span className="if-renewing">/month</span>
                <span className="if-crypto pass-length"> for 30 days</span>
              </dd>
            </div>
          </dl>
          {methods.map(({ method, wording }) => (
            <p key={method} className={`small if-${method}`}>
              <strong className="method-name">{METHOD_NAMES[method]}: </strong>
              {wording}
            </p>
          ))}
          <Checkbox
            {...field("agree")}
            label={
              <>
                I agree to this and to the{" "}
                <a href="/terms" target="_blank" rel="noopener">
                  Terms of Service
                </a>
              </>
            }
          />
          <Button pending="Opening the checkout...">Complete Purchase</Button>
          <a className="button quiet" href={switching ? "/subscription" : "/payment"}>
            {switching ? "Keep my present method" : "Choose another plan"}
          </a>
        </section>
      </PostForm>
      <PendingLabels />
    </Page>
  );
}
