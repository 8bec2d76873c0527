import type { VNode } from 'preact';
import {
  SIDE_BY_SIDE_COLUMNS,
  SIDE_BY_SIDE_NOTE,
  SIDE_BY_SIDE_TITLE,
  sideBySideCells,
} from '../../side-by-side.js';
import { noteOnRates } from '../../words.js';
import { data } from '../data.js';
import { Card, Lines, Prose, Scroll, TableHead } from '../parts.js';
import { Breaches, ChangesCard } from './changes.js';
import { Counts, Layers } from './counts.js';
import { CoverageCard } from './coverage.js';
import { Grid } from './grid.js';
import type { Props } from './props.js';
import { ShipBanner } from './ship-banner.js';
import { Trend } from './trend.js';

export function Overview({ release, route }: Props): VNode {
  const isBreached = release.gates.breached > 0;
  const hasNews = isBreached || release.since !== undefined;
  return (
    <>
      {route.record !== undefined && <p class="notice">This report has no record of that id.</p>}
      {(route.release ?? release.release) !== release.release && (
        <p class="notice" role="alert">
          This report has no release “{route.release}”. It shows its newest, {release.release}.
        </p>
      )}
      <ShipBanner release={release} route={route} />
      {release.notices.map((notice) => (
        <p class="notice" key={notice}>
          <strong>Warning:</strong> <Prose text={notice} />
        </p>
      ))}
      {hasNews && (
        <div class="columns">
          {isBreached && <Breaches release={release} route={route} />}
          {release.since && <ChangesCard since={release.since} route={route} />}
          <CoverageCard release={release} />
        </div>
      )}
      <div class="columns">
        {!hasNews && <CoverageCard release={release} />}
        <Counts release={release} route={route} />
        <Layers release={release} route={route} />
        {data.releases.length > 1 && <Trend release={release} />}
      </div>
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
