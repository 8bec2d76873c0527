import path from 'node:path';
import type { AttemptRecord } from '../record/record.js';
import { DEFAULT_OUT, type RunRequest } from '../store/layout.js';
import type { RunSet } from '../store/run-set.js';

/** Where a command's records belong, and the flags of the run that it repeats. */
export interface CommandPlace {
  release: string;
  revision: string | undefined;
  out: string;
  request: RunRequest | undefined;
}

interface Selection {
  suites: string[];
  scenarios: string[];
  agents: string[];
  prompt?: string | undefined;
  repeat?: number;
}

/** The folder that holds these runs, each of which is at `STORE/RELEASE/RUN`. */
export function storeOf({ runs }: RunSet): string {
  return path.posix.join(runs.at(-1)?.dir.replaceAll(path.sep, '/') ?? '', '../..');
}

/** The command that runs or checks only this attempt again, into the same release and store. */
export function rerunCommand(record: AttemptRecord, place: CommandPlace): string {
  const { suite, scenario, judgedAs, agent, prompt, source, revision } = record;
  if (!source) return runCommand({ suites: [suite], scenarios: [scenario], agents: [agent], prompt }, place);
  return command(
    'check',
    file(source.file),
    flag('only', source.attempt),
    flag('suite', suite),
    flag('scenario', judgedAs),
    placeFlags({ ...place, revision: revision === 'unknown' ? undefined : revision }),
  );
}

/** It keeps the safety flags of the run, such as `--block-writes`. */
export function runCommand(
  { suites, scenarios, agents, prompt, repeat = 1 }: Selection,
  place: CommandPlace,
): string {
  const { request } = place;
  return command(
    'run',
    suites.filter(Boolean).map(file),
    scenarios.flatMap((id) => flag('scenario', id)),
    agents.flatMap((name) => flag('agent', name === 'scripted' && agents.length === 1 ? undefined : name)),
    flag('agent-cwd', request?.agentCwd),
    request?.agentBrowser ? ['--agent-browser'] : [],
    flag('prompt', prompt),
    flag('repeat', repeat > 1 ? repeat : undefined),
    flag('url', request?.url),
    flag('tools', request?.tools),
    flag('storage-state', request?.storageState),
    flag('timeout', request?.timeout),
    request?.blockWrites ? ['--block-writes'] : [],
    (request?.allowHost ?? []).flatMap((host) => flag('allow-host', host)),
    placeFlags(place),
  );
}

function placeFlags({ release, revision, out }: CommandPlace): string[] {
  return [
    ...flag('release', release),
    ...flag('revision', revision),
    ...flag('out', out === DEFAULT_OUT ? undefined : out),
  ];
}

function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined || value === '' ? [] : [`--${name}`, String(value)];
}

function file(name: string): string {
  return name.startsWith('-') ? `./${name}` : name;
}

function command(...words: (string | string[])[]): string {
  return ['npx', 'stopline', ...words.flat()].map(quoted).join(' ');
}

/** For a POSIX shell. */
function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
