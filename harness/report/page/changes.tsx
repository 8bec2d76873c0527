import type { VNode } from 'preact';
import type { Changes } from '../formats/html/page-data.js';
import { Card, Lines } from './parts.js';
import { addressOf, type Route } from './route.js';

/** What `compare` says of a release and the one before it. */
export function ChangesCard({ since, route }: { since: Changes; route: Route }): VNode {
  return (
    <Card title={`Since ${since.release}`} aside={since.total}>
      <div class="columns wide">
        {since.changes.map(({ change, title, lines }) => (
          <div key={change}>
            <h3>
              {title} ({lines.length})
            </h3>
            <Lines first={5}>
              {lines.map(({ id, name, move }) => (
                <li>
                  <a href={addressOf({ ...route, record: id })}>{name}</a> <span class="quiet">{move}</span>
                </li>
              ))}
            </Lines>
          </div>
        ))}
        {since.catalog.length > 0 && (
          <div>
            <h3>Changes to the tool catalog</h3>
            <Lines first={5}>
              {since.catalog.map(({ tool, words }) => (
                <li>
                  <code>{tool}</code> {words}
                </li>
              ))}
            </Lines>
          </div>
        )}
      </div>
    </Card>
  );
}
