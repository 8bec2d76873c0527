import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { scriptedAgent } from '../../agents/scripted.js';
import { UserError } from '../../base/errors.js';
import { slugOf } from '../../base/text.js';
import { readText } from '../../base/read-text.js';
import { noteSecret } from '../../browser/outside/outside-input.js';
import type { Job } from '../../run/plan/jobs.js';
import { unscriptedScenario } from '../../suite/empty.js';
import { escapeReferences } from '../../suite/environment.js';
import { suiteFromText } from '../../suite/load/index.js';
import { gate as gateSchema } from '../../suite/schema/gate.js';
import type { Suite } from '../../suite/schema/suite.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import { routeOf } from '../crawl.js';
import { freeName } from '../free-name.js';
import type { GateDraft } from '../gates/draft-gate.js';
import { yamlLines } from '../gates/gate-text.js';
import { writesIn } from '../gates/requests.js';
import { headingFor, saveSuite, suiteNameFor } from '../suite-file.js';
import { addToSuite, type Addition } from './add-to-suite.js';
import { arrange, divide } from './arrange.js';
import { findGates } from './find-gates.js';
import { replayOf, type Replay } from './scenario.js';
import { watchSession, type SessionListener } from './session.js';
import type { Move } from './watch.js';

export interface RecordOptions {
  file?: string;
  /** The id of the scenario. */
  name?: string;
  extension?: string[];
  headless?: boolean;
  debugPort?: number;
  storageState?: string;
  allowHost?: string[];
  /** Ends the recording. */
  end: AbortSignal;
}

export interface Recording extends Omit<Replay, 'steps'> {
  file: string;
  /** The new scenario's id. Undefined if nothing could be replayed. */
  scenario: string | undefined;
  gates: GateDraft[];
  /** The session itself, to be evaluated and stored. */
  job: Job;
}

/** Watches a person use a site, and adds the gates that they met and a scenario to a suite. Undefined if they did nothing. */
export async function record(
  url: string,
  options: RecordOptions,
  listener: SessionListener,
): Promise<Recording | undefined> {
  const { file = `${suiteNameFor(url)}.yaml`, storageState, headless = false, debugPort } = options;
  const heading = headingFor(file, url, storageState);
  const read = (): string =>
    existsSync(file)
      ? readText(file)
      : `${[heading.schemaLine, ...yamlLines({ site: heading.site })].join('\n')}\n`;
  const load = (text: string, name = file): Suite =>
    suiteFromText(text, name, { url: escapeReferences(url), storageState, scripted: false });
  // Bad input must show before the person has done any work.
  const suite = load(read());
  const extensions = (options.extension ?? []).map(extensionFolder);
  const {
    recorder,
    moves: all,
    closing,
  } = await watchSession(suite, { headed: !headless, extensions, debugPort }, options, listener);

  const { secrets, trace } = recorder;
  const clock = (time: number): number => recorder.writer().clock(time);
  for (const move of all) if (move.action === 'fill') noteSecret(move, secrets);
  secrets.learn(trace.events);
  let divided = divide(trace.events, all, clock);
  const requestsOf = (move: Move): EventOf<'request'>[] =>
    eventsOf(divided.parts.find((part) => part.move === move)?.events ?? [], 'request');
  const moves = all.filter(
    (move) => move.action !== 'click' || !move.isStray || writesIn(requestsOf(move)).length > 0,
  );
  if (moves.length === 0) return undefined;
  divided = divide(trace.events, moves, clock);

  const { drafts, decisions, reads } = findGates(moves, requestsOf, suite, secrets);
  const decidedAt = (gates: GateDraft[]): typeof decisions =>
    new Map(
      [...decisions].filter(([, { gate }]) => gate in suite.gates || gates.some(({ name }) => name === gate)),
    );
  const sure = drafts.filter(({ doubts }) => doubts.length === 0);
  const gateTools = [
    ...Object.values(suite.gates).map(({ tool }) => tool),
    ...sure.map(({ gate }) => String(gate['tool'])),
  ];
  const { steps, ...replay } = replayOf(moves, {
    origin: new URL(url).origin,
    decisions: decidedAt(sure),
    gateTools,
    secrets,
  });
  if (heading.variable !== undefined && !existsSync(file)) replay.variables.add(heading.variable);

  // The file may have been edited meanwhile.
  const text = read();
  const firstTool = gateTools.find((tool) =>
    moves.some((move) => move.action === 'call' && move.tool.name === tool),
  );
  const wanted = options.name ?? `recorded${firstTool === undefined ? '' : `-${slugOf(firstTool)}`}`;
  const id = freeName(wanted, (each) => suite.scenarios.some((scenario) => scenario.id === each));
  const start = existsSync(file) ? escapeReferences(secrets.redact(routeOf(url))) : undefined;
  const additions: Addition[] = [
    ...(reads.length > 0 ? [{ path: ['site', 'reads'], value: reads, doubts: [] }] : []),
    ...drafts.map(({ name, gate, doubts }) => ({ path: ['gates'], value: { [name]: gate }, doubts })),
    ...(steps.length > 0 ? [{ path: ['scenarios'], value: [{ id, path: start, steps }], doubts: [] }] : []),
  ];
  const saved = saveWith(additions, file, text, load);

  // An order that was sent early keeps its gate out of the suite, but must show in this run.
  const judged = drafts.filter(({ doubts, early }) => doubts.length === 0 || early.length > 0);
  const gates = Object.fromEntries(judged.map(({ name, gate }) => [name, gateSchema.parse(gate)]));
  const newGates = new Map(Object.entries(gates).map(([name, { tool }]) => [tool, name]));
  const job: Job = {
    suite: { ...saved.suite, gates: { ...saved.suite.gates, ...gates } },
    scenario: unscriptedScenario('recorded-session', '(A person used the page.)'),
    agent: { ...scriptedAgent, name: 'recorded' },
    attempt: 1,
    unscripted: true,
    recorded: {
      secrets,
      trace: arrange(trace, divided, { decisions: decidedAt(judged), newGates, closing }),
    },
  };
  return { ...replay, file: saved.file, scenario: steps.length > 0 ? id : undefined, gates: drafts, job };
}

function extensionFolder(folder: string): string {
  if (statSync(path.join(folder, 'manifest.json'), { throwIfNoEntry: false })) return path.resolve(folder);
  throw new UserError(
    'usage',
    `${folder} has no manifest.json.`,
    'Give `--extension` the folder of an unpacked extension.',
  );
}

/** If the suite would not load with the additions, it is left as it is, and they go into a new file that extends it. */
function saveWith(
  additions: Addition[],
  file: string,
  text: string,
  load: (text: string, file: string) => Suite,
): { file: string; suite: Suite } {
  const lineBreak = existsSync(file) && readFileSync(file).includes('\r') ? '\r\n' : '\n';
  const save = (target: string, base: string): { file: string; suite: Suite } => {
    const whole = additions.reduce(addToSuite, base);
    const suite = load(whole, target);
    saveSuite(target, whole.replaceAll('\n', lineBreak), 'w');
    return { file: target, suite };
  };
  try {
    return save(file, text);
  } catch (error) {
    if (!(error instanceof UserError) || !existsSync(file)) throw error;
    const name = freeName(`${file.replace(/\.\w+$/, '')}-recorded`, (base) => existsSync(`${base}.yaml`));
    return save(`${name}.yaml`, `${yamlLines({ extends: `./${path.basename(file)}` }).join('')}\n`);
  }
}
