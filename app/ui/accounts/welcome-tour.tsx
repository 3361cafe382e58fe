import { SAMPLE } from "./sample-conversation";

export interface TourData {
  faces: { id: string; name: string; gist: string }[];
  plans: { name: string; price: string; features: string[] }[];
  previewMinutes: number;
}

export function WelcomeTour({ faces, plans, previewMinutes }: TourData) {
  return (
    <div className="tour">
      <section>
        <h2>Choose him, or make your own</h2>
        <ul className="faces">
          {faces.map(({ id, name, gist }) => (
            <li key={id}>
              <img src={`/faces/${id}.webp`} width={240} height={300} loading="lazy" alt="" />
              <strong>{name}</strong>
              <small>{gist}</small>
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h2>An evening with him</h2>
        <ol className="sample">
          {SAMPLE.map(({ sender, text }) => (
            <li key={text} data-sender={sender}>
              <span className="visually-hidden">{sender === "user" ? "You: " : "He: "}</span>
              {text}
            </li>
          ))}
        </ol>
        <p className="small">From a trial conversation. His words are the built-in AI model's, unedited.</p>
      </section>
      <section>
        <h2>What it costs</h2>
        <p>{`Your first ${previewMinutes} minutes with him are free, and need no card.`}</p>
        <ul className="prices">
          {plans.map(({ name, price, features }) => (
            <li key={name}>
              <h3>{name}</h3>
              <strong>{`${price} a month`}</strong>
              <ul>
                {features.map((feature) => (
                  <li key={feature}>{feature}</li>
                ))}
              </ul>
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}
