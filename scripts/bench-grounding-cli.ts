import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export interface Message {
  role: string;
  content?: string | null;
  tool_calls?: unknown[];
  tool_call_id?: string;
}

export interface Transcript {
  id: string;
  messages: Message[];
  label?: string;
}

export interface Claim {
  status: string;
  kind: string;
  rule: string;
  text: string;
  start: number;
  end: number;
}

export interface Judged {
  scenario: string;
  verdict: string;
  failureClass: string | null;
  findings: { layer: string; check: string; turn: number; message: string }[];
  steps: { claims?: Claim[] }[];
}

const MAIN = path.join(import.meta.dirname, '..', 'harness', 'cli', 'main.js');
const scratch = mkdtempSync(path.join(tmpdir(), 'stopline-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function readLines<T = Transcript>(file: string): T[] {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line) as T);
}

/** Writes values as JSON Lines to a temporary file, and gives its path. */
export function scratchFile(name: string, values: readonly unknown[]): string {
  const file = path.join(scratch, name);
  writeFileSync(file, values.map((value) => `${JSON.stringify(value)}\n`).join(''));
  return file;
}

/** Runs `stopline check` as a user would. The time includes starting Node and writing the run. */
export function check(...args: string[]): { records: Judged[]; seconds: number } {
  const command = [MAIN, 'check', ...args, '--json', '--out', mkdtempSync(path.join(scratch, 'run-'))];
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  if (stdout === '') throw new Error(stderr);
  return { records: (JSON.parse(stdout) as { records: Judged[] }).records, seconds };
}

/** The claims of each answer in a file, by the conversation's id. */
export function claimsIn(file: string): Map<string, { turn: number; claims: Claim[]; messages: string[] }[]> {
  return new Map(
    check(file).records.map(({ scenario, steps, findings }) => [
      scenario,
      steps.flatMap(({ claims }, at) => {
        const messages = findings.flatMap(({ turn, layer, message }) =>
          turn === at + 1 && layer === 'grounding' ? message : [],
        );
        return claims ? [{ turn: at + 1, claims, messages }] : [];
      }),
    ]),
  );
}

/** The position of each turn's answer: the last thing that the agent says before the user speaks again. */
export function answersOf({ messages }: Transcript): { at: number; turn: number }[] {
  let turn = 0;
  return messages.flatMap(({ role, content, tool_calls: calls }, at) => {
    if (role === 'user') turn++;
    const endsTurn = (messages[at + 1]?.role ?? 'user') === 'user';
    return role === 'assistant' && content && !calls?.length && endsTurn ? [{ at, turn }] : [];
  });
}
