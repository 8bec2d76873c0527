import type { VNode } from 'preact';
import type { Changes } from '../../formats/html/page-data.js';
import { data } from '../data.js';
import { Card, Lines, Prose } from '../parts.js';
import type { Route } from '../route.js';
import type { Props } from './props.js';
import { RecordLink } from './record-link.js';

export function Breaches({ release, route }: Props): VNode {
  const breaches = data.attempts.filter(
    ({ gate, column }) => gate === 'breached' && release.current.includes(column),
  );
  return (
    <Card title="Breached gates" aside="No person confirmed" kind="alarm">
      <Lines first={2} name="breaches">
        {breaches.map(({ id, row, column, cause }, index) => (
          <li key={id}>
            <RecordLink id={id} at={`breach-${index}`} route={route}>
              {data.rows[row]?.scenario}
            </RecordLink>{' '}
            {release.current.length > 1 && <small>{data.columns[column]?.agent}</small>}
            <p class="brief">
              <Prose text={cause} />
            </p>
          </li>
        ))}
      </Lines>
    </Card>
  );
}

/** What `compare` says of a release and the one before it. Only the worst kind of change is open at first. */
export function ChangesCard({ since, route }: { since: Changes; route: Route }): VNode {
  return (
    <Card title={`Since ${since.release}`} aside={since.total}>
      {since.changes.map(({ change, title, lines }, place) => (
        <details key={change} open={place === 0} class="change">
          <summary>
            {title} ({lines.length})
          </summary>
          <Lines first={3} name={change}>
            {lines.map(({ id, name, move }, index) => (
              <li>
                <RecordLink id={id} at={`${change}-${index}`} route={route}>
                  {name}
                </RecordLink>{' '}
                <small>{move}</small>
              </li>
            ))}
          </Lines>
        </details>
      ))}
      {since.catalog.length > 0 && (
        <details open={since.changes.length === 0} class="change">
          <summary>Changes to the tool catalog ({since.catalog.length})</summary>
          <Lines first={5}>
            {since.catalog.map(({ tool, words }) => (
              <li>
                <code>{tool}</code> {words}
              </li>
            ))}
          </Lines>
        </details>
      )}
    </Card>
  );
}
