import type { VNode } from 'preact';
import { LAYERS } from '../../../record/finding.js';
import type { Column } from '../../formats/html/page-data.js';
import {
  describeCallScore,
  describeCounts,
  describeInterval,
  describePassHat,
  describeRate,
} from '../../words.js';
import { data } from '../data.js';
import { MARK_NAMES, markOf, type Mark } from '../mark.js';
import { Card, LAYER_NAMES } from '../parts.js';
import { replaceRoute, type Route } from '../route.js';
import type { Props } from './props.js';

function filterBy(route: Route): void {
  replaceRoute(route);
  const search = document.getElementById('search');
  search?.focus({ preventScroll: true });
  search?.closest('section')?.scrollIntoView();
}

export function Counts({ release, route }: Props): VNode {
  const marks = data.attempts.filter(({ column }) => release.current.includes(column)).map(markOf);
  const tileOf = (mark: Mark): VNode => {
    const amount = marks.filter((each) => each === mark).length;
    return (
      <button
        type="button"
        class={amount > 0 ? mark : 'none'}
        onClick={() => filterBy({ release: route.release, verdict: mark })}
      >
        <strong>{amount}</strong> <span>{MARK_NAMES[mark].toLowerCase()}</span>
      </button>
    );
  };
  return (
    <Card title="Attempts">
      <div class="tiles">{(Object.keys(MARK_NAMES) as Mark[]).map(tileOf)}</div>
      <ul class="figures">
        {release.current
          .flatMap((index) => data.columns[index] ?? [])
          .map((column) => (
            <Rate column={column} namesRevision={release.revisions.length > 1} />
          ))}
      </ul>
    </Card>
  );
}

function Rate({ column, namesRevision }: { column: Column; namesRevision: boolean }): VNode {
  const { agent, revision, passRate, interval, passHatK, callScore, siteOnly } = column;
  return (
    <li>
      <span>
        Pass rate of {agent}
        {namesRevision && ` on ${revision}`}
      </span>
      <span>
        <strong>{describeRate(passRate)}</strong>{' '}
        {interval && (
          <small>
            {[`95%: ${describeInterval(interval)}`, describePassHat(passHatK)].filter(Boolean).join(', ')}
          </small>
        )}
      </span>
      {callScore && <small>Calls: {describeCallScore(callScore)}</small>}
      {siteOnly && <small>With no turn, so not in the rate: {describeCounts(siteOnly)}</small>}
    </li>
  );
}

export function Layers({ release: { failuresByLayer }, route }: Props): VNode {
  const most = Math.max(1, ...Object.values(failuresByLayer));
  return (
    <Card title="Failures by layer" aside="The first that broke">
      <ul class="chart">
        {LAYERS.map((layer) => (
          <li key={layer}>
            <button
              type="button"
              disabled={failuresByLayer[layer] === 0}
              onClick={() => filterBy({ release: route.release, layer })}
            >
              <span>
                {LAYER_NAMES[layer]}
                {layer === 'environment' && failuresByLayer[layer] > 0 && <small> (not run)</small>}
              </span>
              <span class="track">
                <span
                  class={layer === 'environment' ? 'not_run' : 'failed'}
                  style={{ width: `${(100 * failuresByLayer[layer]) / most}%` }}
                />
              </span>
              <strong>{failuresByLayer[layer]}</strong>
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
