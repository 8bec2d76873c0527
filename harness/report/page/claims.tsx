import type { ComponentChildren, VNode } from 'preact';
import { CLAIM_STATUSES, type ClaimDigest } from '../../record/claim.js';

type Stretch = Pick<ClaimDigest, 'status' | 'start' | 'end'>;

/** An answer with each claim marked by its status. Where claims overlap, the graver or the shorter one shows. */
export function MarkedAnswer({ text, claims }: { text: string; claims: Stretch[] }): VNode {
  const owners: (Stretch | undefined)[] = Array.from({ length: text.length }, () => undefined);
  const gravity = ({ status }: Stretch): number => -CLAIM_STATUSES.indexOf(status);
  for (const claim of claims.toSorted(
    (a, b) => gravity(a) - gravity(b) || b.end - b.start - (a.end - a.start),
  ))
    owners.fill(claim, claim.start, claim.end);
  const parts: ComponentChildren[] = [];
  for (let start = 0, end = 1; start < text.length; end++) {
    const claim = owners[start];
    if (end < text.length && owners[end] === claim) continue;
    const words = text.slice(start, end);
    if (!claim) parts.push(words);
    else if (claim.status === 'contradicted') parts.push(<mark title={claim.status}>{words}</mark>);
    else
      parts.push(
        <span class={`claim ${claim.status}`} title={claim.status}>
          {words}
        </span>,
      );
    start = end;
  }
  return <p class="words">{parts}</p>;
}

/** The claims by status. It is also the key to the marks in the answer. */
export function ClaimList({ claims }: { claims: ClaimDigest[] }): VNode | null {
  if (claims.length === 0) return null;
  return (
    <>
      <h3>Claims</h3>
      <dl class="claims">
        {CLAIM_STATUSES.flatMap((status) => {
          const own = claims.filter((claim) => claim.status === status);
          return own.length === 0 ? (
            []
          ) : (
            <div>
              <dt>
                <span class={`claim ${status}`}>
                  {own.length} {status}
                </span>
              </dt>
              <dd>
                {own.map(({ text }) => (
                  <q>{text}</q>
                ))}
              </dd>
            </div>
          );
        })}
      </dl>
    </>
  );
}
