import type { VNode } from 'preact';
import type { ReleaseView } from '../formats/html/page-data.js';
import { Card, useFirst } from './parts.js';
import { addressOf, type Route } from './route.js';

type Since = NonNullable<ReleaseView['since']>;

/** What `compare` says of a release and the one before it. */
export function Changes({
  since: { release, total, changes, catalog },
  route,
}: {
  since: Since;
  route: Route;
}): VNode {
  const [edits, more] = useFirst(catalog, 5);
  return (
    <Card title={`Since ${release}`} aside={total}>
      <div class="columns wide">
        {changes.map((kind) => (
          <Kind key={kind.change} kind={kind} route={route} />
        ))}
        {catalog.length > 0 && (
          <div>
            <h3>Changes to the tool catalog</h3>
            <ul class="lines">
              {edits.map(({ tool, words }) => (
                <li>
                  <code>{tool}</code> {words}
                </li>
              ))}
            </ul>
            {more}
          </div>
        )}
      </div>
    </Card>
  );
}

function Kind({ kind: { title, lines }, route }: { kind: Since['changes'][number]; route: Route }): VNode {
  const [shown, more] = useFirst(lines, 5);
  return (
    <div>
      <h3>
        {title} ({lines.length})
      </h3>
      <ul class="lines">
        {shown.map(({ id, name, move }) => (
          <li>
            <a href={addressOf({ ...route, record: id })}>{name}</a> <span class="quiet">{move}</span>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
