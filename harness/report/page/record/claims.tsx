import type { ComponentChildren, VNode } from 'preact';
import { groupBy } from '../../../base/group.js';
import { CLAIM_STATUSES, type ClaimDigest } from '../../../record/claim.js';

type ClaimSpan = Pick<ClaimDigest, 'status' | 'start' | 'end'>;

const severity = ({ status }: ClaimSpan): number => -CLAIM_STATUSES.indexOf(status);

/**
 * An answer with each claim marked by its status. Where claims overlap, the worse status wins, then the shorter
 * claim.
 */
export function MarkedAnswer({ text, claims }: { text: string; claims: ClaimSpan[] }): VNode {
  const claimAt: (ClaimSpan | undefined)[] = Array.from({ length: text.length }, () => undefined);

  for (const claim of claims.toSorted(
    (a, b) => severity(a) - severity(b) || b.end - b.start - (a.end - a.start),
  ))
    claimAt.fill(claim, claim.start, claim.end);
  const parts: ComponentChildren[] = [];
  for (let start = 0, end = 1; start < text.length; end++) {
    const claim = claimAt[start];
    if (end < text.length && claimAt[end] === claim) continue;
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

/** The claims by status. It also serves as the legend for the marks in the answer. */
export function ClaimList({ claims }: { claims: ClaimDigest[] }): VNode | null {
  if (claims.length === 0) return null;
  const groups = groupBy(
    claims.toSorted((a, b) => severity(b) - severity(a)),
    ({ status }) => status,
  );
  return (
    <>
      <h3>Claims</h3>
      <dl class="claims">
        {groups.map((members) => (
          <div>
            <dt>
              <span class={`claim ${members[0].status}`}>
                {members.length} {members[0].status}
              </span>
            </dt>
            <dd>
              {members.map(({ text }) => (
                <q>{text}</q>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
