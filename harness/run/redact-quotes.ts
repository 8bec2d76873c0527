import { show } from '../base/text.js';
import type { Claim } from '../checks/grounding/index.js';
import type { ClaimDigest } from '../record/claim.js';
import type { Finding } from '../record/finding.js';
import { REDACTED, type Secrets } from '../trace/secrets.js';

type Quote = Claim['quote'];

/**
 * A quote and its position in the redacted text. A quote may be only a part of a secret, which redacting the quote by
 * itself would miss.
 */
function quoteIn(
  whole: string,
  { start, end }: Omit<Quote, 'text'>,
  secrets: Secrets,
  clean = secrets.redact(whole),
): Quote {
  if (clean === whole) return { text: whole.slice(start, end), start, end };
  const [before, text] = [secrets.redact(whole.slice(0, start)), secrets.redact(whole.slice(start, end))];
  if (clean.startsWith(before + text))
    return { text, start: before.length, end: before.length + text.length };
  const at = clean.lastIndexOf(REDACTED, before.length);
  return { text: REDACTED, start: Math.max(0, at), end: at < 0 ? 0 : at + REDACTED.length };
}

/** A finding with no secret in it. `answer` is the one that it quotes, as it was recorded. */
export function redactFinding(finding: Finding, answer: string | undefined, secrets: Secrets): Finding {
  const { quote, source, message, nextFix } = finding;
  const isHidden = quote && answer !== undefined && quoteIn(answer, quote, secrets).text === REDACTED;
  return {
    ...finding,
    message: secrets.redact(isHidden ? message.replace(`"${quote.text}"`, `"${REDACTED}"`) : message),
    nextFix: secrets.redact(nextFix),
    ...secrets.redact({ quote: isHidden ? { ...quote, text: REDACTED } : quote, source }),
  };
}

/** An answer's claims as a record keeps them. */
export function digestClaims(claims: readonly Claim[], answer: string, secrets: Secrets): ClaimDigest[] {
  const clean = secrets.redact(answer);
  return claims.map((claim) => digestClaim(claim, quoteIn(answer, claim.quote, secrets, clean), secrets));
}

function digestClaim(
  { status, kind, rule, source, onPage }: Claim,
  quote: Quote,
  secrets: Secrets,
): ClaimDigest {
  const claim = { status, kind, rule, ...quote };
  if (status !== 'contradicted') return claim;
  const mark = onPage && quoteIn(onPage.line, onPage, secrets);
  return {
    ...claim,
    source: source && { path: secrets.redact(source.path), shown: shownValue(secrets.redact(source).value) },
    onPage: onPage && mark && { line: secrets.redact(onPage.line), start: mark.start, end: mark.end },
  };
}

function shownValue(value: unknown): string {
  return Array.isArray(value) ? `a list of ${value.length}` : show(value);
}
