import { awaitingConsent, follow, forgetLink } from './follow.ts';
import { otherSites } from './link.ts';

/** Names the other site that a link would download from, and waits for a yes. */
export function Consent() {
  const link = awaitingConsent.value;
  if (!link) return null;
  const hosts = otherSites(link)
    .map((site) => new URL(site).host)
    .join(' and ');
  return (
    <section class="problem question" aria-labelledby="consent-title">
      <h2 id="consent-title">This link opens data from another site</h2>
      <p>
        The data is at <strong>{hosts}</strong>, which will see your internet address, as any site that you
        visit does. The analysis then runs on your computer.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => follow(link)}>
          Download and open it
        </button>
        <button type="button" onClick={forgetLink}>
          No, leave it
        </button>
      </div>
    </section>
  );
}
