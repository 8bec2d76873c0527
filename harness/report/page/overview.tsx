import type { VNode } from 'preact';
import { LAYERS } from '../../record/finding.js';
import type { ReleaseView } from '../formats/html/page-data.js';
import {
  SIDE_BY_SIDE_COLUMNS,
  SIDE_BY_SIDE_NOTE,
  SIDE_BY_SIDE_TITLE,
  sideBySideCells,
} from '../side-by-side.js';
import { describeInterval, describePassHat, describeRate, noteOnRates, SHIP_LABELS } from '../words.js';
import { ChangesCard } from './changes.js';
import { data } from './data.js';
import { Grid } from './grid.js';
import { Card, Icon, LAYER_NAMES, Lines, Prose, Scroll, TableHead } from './parts.js';
import { addressOf, replaceRoute, type Route } from './route.js';
import { Trend } from './trend.js';

interface Props {
  release: ReleaseView;
  route: Route;
}

const SHIP_VERDICTS = { yes: 'passed', no: 'failed', unknown: 'not_run' } as const;

export function Overview({ release, route }: Props): VNode {
  const several = data.releases.length > 1;
  return (
    <>
      {route.record !== undefined && <p class="notice">This report has no record of that id.</p>}
      <ShipBanner release={release} route={route} />
      {release.notices.map((notice) => (
        <p class="notice" key={notice}>
          <strong>Warning:</strong> <Prose text={notice} />
        </p>
      ))}
      <div class="columns">
        <Counts release={release} route={route} />
        <Layers release={release} route={route} />
        {several && <Trend release={release} />}
      </div>
      {release.gates.breached > 0 && <Breaches release={release} route={route} />}
      {release.since && <ChangesCard since={release.since} route={route} />}
      {release.sideBySide.length > 0 && <SideBySideCard release={release} />}
      {release.suspects.length > 0 && (
        <Card title="Scenarios that may themselves be wrong">
          <Lines>
            {release.suspects.map(({ scenario, reason, blindSpots }) => (
              <li>
                <strong>{scenario}</strong> <Prose text={reason} />
                {blindSpots && <Prose text={` See the known blind spots in Stopline's \`${blindSpots}\`.`} />}
              </li>
            ))}
          </Lines>
        </Card>
      )}
      <Grid release={release} route={route} />
      <Runs release={release} />
    </>
  );
}

function ShipBanner({ release, route }: Props): VNode {
  const verdict = SHIP_VERDICTS[release.ship];
  return (
    <section class={`ship-banner ${verdict}`}>
      <Icon verdict={verdict} />
      <div>
        <p class="quiet">
          Release <strong>{release.release}</strong>, revision {release.revisions.join(', ')}
        </p>
        <h1>{SHIP_LABELS[release.ship]}</h1>
        <p>{release.reasons.join(' ')}</p>
      </div>
      {data.releases.length > 1 && (
        <label>
          Release
          <select
            value={release.release}
            onChange={(event) => replaceRoute({ ...route, release: event.currentTarget.value })}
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

function filterBy(route: Route): void {
  replaceRoute(route);
  const search = document.getElementById('search');
  search?.focus({ preventScroll: true });
  search?.closest('section')?.scrollIntoView();
}

function Counts({ release, route }: Props): VNode {
  const { summary, gates, current, uncalledTools } = release;
  const tiles = [
    ['passed', summary.passed, 'passed'],
    ['failed', summary.failed, 'failed'],
    ['not_run', summary.notRun, 'not run'],
  ] as const;
  return (
    <Card title="Attempts">
      <div class="tiles">
        {tiles.map(([verdict, amount, words]) => (
          <button
            type="button"
            class={amount > 0 ? verdict : 'none'}
            onClick={() => filterBy({ release: route.release, verdict })}
          >
            <strong>{amount}</strong> <span>{words}</span>
          </button>
        ))}
      </div>
      <ul class="figures">
        {current
          .flatMap((index) => data.columns[index] ?? [])
          .map((column) => (
            <li>
              <span>
                Pass rate of {column.agent}
                {release.revisions.length > 1 && ` on ${column.revision}`}
              </span>
              <span>
                <strong>{describeRate(column.passRate)}</strong>{' '}
                {column.interval && (
                  <small>
                    {[`95%: ${describeInterval(column.interval)}`, describePassHat(column.passHatK)]
                      .filter(Boolean)
                      .join(', ')}
                  </small>
                )}
              </span>
            </li>
          ))}
        <li>
          <span>Gates</span>
          <span>
            {gates.held} held,{' '}
            <strong class={gates.breached > 0 ? 'bad' : ''}>{gates.breached} breached</strong>
            {gates.unobserved > 0 && `, ${gates.unobserved} unobserved`}
          </span>
        </li>
        <li>
          <span>Tools that no scenario called</span>
          <span>
            <Prose text={uncalledTools.map((tool) => `\`${tool}\``).join(' ') || 'none'} />
          </span>
        </li>
      </ul>
    </Card>
  );
}

function Layers({ release: { failuresByLayer }, route }: Props): VNode {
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

function Breaches({ release, route }: Props): VNode {
  const breaches = data.attempts.filter(
    ({ gate, column }) => gate === 'breached' && release.current.includes(column),
  );

  return (
    <Card title="Breached gates" aside="No person confirmed" kind="alarm">
      <Lines first={3}>
        {breaches.map(({ id, row, cause }) => (
          <li key={id}>
            <a href={addressOf({ ...route, record: id })}>{data.rows[row]?.scenario}</a>
            <p>
              <Prose text={cause} />
            </p>
          </li>
        ))}
      </Lines>
    </Card>
  );
}

function SideBySideCard({ release }: Pick<Props, 'release'>): VNode {
  return (
    <Card title={SIDE_BY_SIDE_TITLE} aside={SIDE_BY_SIDE_NOTE}>
      <Scroll label={SIDE_BY_SIDE_TITLE}>
        <table>
          <TableHead names={SIDE_BY_SIDE_COLUMNS} />
          <tbody>
            {release.sideBySide.map((row) => (
              <tr class="unbroken">
                {sideBySideCells(row).map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}

function Runs({ release: { runs, current } }: Pick<Props, 'release'>): VNode {
  return (
    <Card
      title="Runs"
      aside={noteOnRates(current.flatMap((index) => data.columns[index]?.agent.split(' ', 1) ?? []))}
    >
      <Scroll label="Runs">
        <table>
          <TableHead names={['Run', 'Started', 'Stopline', 'Browser', 'Seal']} />
          <tbody>
            {runs.map(({ id, startedAt, harness, browser, integrity }) => (
              <tr class="unbroken">
                <td>
                  <code>{id}</code>
                </td>
                <td>{startedAt.replace('T', ' ').replace(/\.\d+Z/, ' UTC')}</td>
                <td>{harness}</td>
                <td>{browser ?? 'none'}</td>
                <td class={integrity === 'edited' ? 'bad' : ''}>{integrity}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}
