import type { VNode } from 'preact';
import { commandsOf, SHIP_LABELS } from '../../words.js';
import { Command } from '../command.js';
import { data } from '../data.js';
import { Icon, Prose } from '../parts.js';
import { setFilter } from '../route.js';
import type { Props } from './props.js';

const SHIP_MARKS = { yes: 'passed', no: 'failed', unknown: 'not_run' } as const;

export function ShipBanner({ release, route }: Props): VNode {
  const mark = SHIP_MARKS[release.ship];
  const commands = commandsOf(release);
  return (
    <section class={`ship-banner ${mark}`}>
      <Icon mark={mark} />
      <div>
        <p class="quiet">
          Release <strong>{release.release}</strong>, revision {release.revisions.join(', ')}
        </p>
        <h1>{SHIP_LABELS[release.ship]}</h1>
        <p>
          <Prose text={release.reasons.join(' ')} />
        </p>
        {commands.length > 0 && (
          <details open={release.ship === 'unknown'}>
            <summary>To supply what is missing</summary>
            {commands.map((command) => (
              <Command key={command} command={command} />
            ))}
          </details>
        )}
      </div>
      {data.releases.length > 1 && (
        <label>
          Release
          <select
            value={release.release}
            onChange={(event) => setFilter(route, 'release', event.currentTarget.value)}
          >
            {data.releases.toReversed().map((each) => (
              <option value={each.release}>{each.release}</option>
            ))}
          </select>
        </label>
      )}
    </section>
  );
}
