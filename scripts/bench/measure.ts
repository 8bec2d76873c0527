import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

/** What a process cost, with all that it started. Only Linux tells the last three. */
export interface Cost {
  seconds: number;
  cpuSeconds: number | undefined;
  peakMegabytes: number | undefined;
  /** The peak resident size of the first process alone. */
  ownMegabytes: number | undefined;
}

interface Process {
  pid: number;
  parent: number;
  /** Its own time, and that of its children that have ended. */
  ticks: number;
}

const HAS_PROC = existsSync('/proc/self/smaps_rollup');
const TICKS_A_SECOND = 100;
const SAMPLE_MS = 100;

/** Runs a Node script to its end. Reading `memory` slows the processes a little, so it is done only when asked. */
export async function measure(
  args: string[],
  { memory = false, env = {} } = {},
): Promise<Cost & { stdout: string; code: number | null }> {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, ...env },
  });
  let [ticks, kilobytes, ownKilobytes] = [0, 0, 0];
  const sample = (): void => {
    const tree = treeOf(child.pid);
    ticks = Math.max(ticks, sum(tree.map((each) => each.ticks)));
    ownKilobytes = Number(/^VmHWM:\s+(\d+)/m.exec(read(`/proc/${child.pid}/status`))?.[1] ?? ownKilobytes);
    if (memory) kilobytes = Math.max(kilobytes, sum(tree.map(({ pid }) => kilobytesOf(pid))));
  };
  const sampling = HAS_PROC ? setInterval(sample, memory ? 2 * SAMPLE_MS : SAMPLE_MS) : undefined;
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  clearInterval(sampling);
  // A wrong verdict is for the caller to report.
  if (stdout === '') throw new Error(`node ${args.join(' ')} printed nothing:\n${stderr}`);
  return {
    stdout,
    code: child.exitCode,
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: ticks > 0 ? ticks / TICKS_A_SECOND : undefined,
    peakMegabytes: kilobytes > 0 ? kilobytes / 1024 : undefined,
    ownMegabytes: ownKilobytes > 0 ? ownKilobytes / 1024 : undefined,
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

function treeOf(root: number | undefined): Process[] {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name): Process => {
      // The command's name may hold spaces, and comes before these fields.
      const fields = read(`/proc/${name}/stat`)
        .replace(/^.*\) /s, '')
        .split(' ')
        .map(Number);
      return { pid: Number(name), parent: fields[1] ?? 0, ticks: sum(fields.slice(11, 15)) };
    });
  const withChildren = (each: Process): Process[] => [
    each,
    ...all.filter(({ parent }) => parent === each.pid).flatMap(withChildren),
  ];
  return all.filter(({ pid }) => pid === root).flatMap(withChildren);
}

/** The proportional set size, in which a page that processes share counts once. */
function kilobytesOf(pid: number): number {
  return Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0);
}

function read(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    // The process has ended since it was listed.
    return '';
  }
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
