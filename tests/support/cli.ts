import { spawn } from 'node:child_process';
import { Console } from 'node:console';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const CLI = path.join(ROOT, 'dist/harness/cli/main.js');
const PROGRAM = path.join(ROOT, 'dist/harness/cli/program.js');
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const STREAMS = ['stdout', 'stderr'] as const;

const folders: string[] = [];

export function removeProjects() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** A temporary folder with these files. Anything but text is written as JSON, which is also YAML. */
export function project(files = {}) {
  const dir = mkdtempSync(path.join(tmpdir(), 'stopline-test-'));
  folders.push(dir);
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(dir, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(
      file,
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return dir;
}

/** The tests' own environment, while a command in this process has replaced it. */
let savedEnv: NodeJS.ProcessEnv | undefined;

/** Starts the command line as a process, for tests of signals, standard input and how it ends. */
export function start(args: string[], { cwd = ROOT, env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...(savedEnv ?? process.env), ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.once('close', (code) => resolve({ code, ...output })),
  );
  return { child, output, done };
}

/**
 * Runs a command of the built bundle. It runs in this process, which saves about a second, unless it needs its own:
 * another command is running here, Node must read one of its variables at start-up, or `ownProcess` asks for it.
 * `OWN_PROCESS=1 npm test` gives every command its own.
 */
export function stopline(args: string[], { cwd = ROOT, env = {}, ownProcess = false } = {}) {
  const isForNode = Object.keys(env).some((name) => name.startsWith('NODE_'));
  return ownProcess || isForNode || savedEnv || process.env.OWN_PROCESS
    ? start(args, { cwd, env }).done
    : runHere(args, cwd, env);
}

/** Gives a command the folder, environment and output that a process would have, and then restores ours. */
async function runHere(args: string[], cwd: string, env: object) {
  const saved = { cwd: process.cwd(), env: { ...process.env }, console };
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal));
  const output = { stdout: '', stderr: '' };
  savedEnv = saved.env;
  try {
    const { runCommand } = await import(PROGRAM);
    process.chdir(cwd);
    replaceEnv({ ...saved.env, ...env });
    for (const name of STREAMS)
      process[name].write = (chunk) => {
        // A pipe turns half a surrogate pair into U+FFFD, and so does this.
        output[name] += Buffer.from(chunk).toString();
        return true;
      };
    globalThis.console = new Console(process.stdout, process.stderr);
    const code: number | null = await runCommand(args);
    return { code, ...output };
  } finally {
    globalThis.console = saved.console;
    for (const name of STREAMS) Reflect.deleteProperty(process[name], 'write');
    for (const signal of SIGNALS)
      for (const listener of process.listeners(signal))
        if (!listeners.includes(listener)) process.off(signal, listener);
    replaceEnv(saved.env);
    process.chdir(saved.cwd);
    savedEnv = undefined;
  }
}

/** Changes `process.env` in place, since Node's own functions would not see a new object. */
function replaceEnv(env: NodeJS.ProcessEnv) {
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

/** Reads what `run --json` printed. */
export function outcomeOf({ code, stdout, stderr }, dir: string) {
  if (stdout === '') throw new Error(`Exit ${code}, with no JSON:\n${stderr}`);
  const json = JSON.parse(stdout);
  const record = (id: string) => {
    const found = json.records.find((each) => each.scenario === id);
    if (!found) throw new Error(`No record for ${id}`);
    return found;
  };
  const events = (id: string, type?: string) =>
    readFileSync(path.resolve(dir, record(id).tracePath), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter((event) => type === undefined || event.type === type);
  return { code, stderr, dir, json, record, events };
}

/** Runs one suite in a project of its own. */
export async function runSuite(suite, args: string[] = [], { files = {}, ...options } = {}) {
  const dir = project({ 'suite.yaml': suite, ...files });
  return outcomeOf(
    await stopline(['run', 'suite.yaml', '--json', '--workers', '4', ...args], { cwd: dir, ...options }),
    dir,
  );
}

/** A record in one line. A failed comparison then shows the messages too. */
export function gist(record) {
  return {
    verdict: record.verdict,
    class: record.failureClass,
    gate: record.gate,
    checks: record.findings.map((finding) => finding.check),
    warnings: record.warnings.map((warning) => warning.check),
    messages: record.findings.map((finding) => finding.message).join('\n'),
  };
}

/** The text of every file under a folder, with what an HTML report holds packed. */
export function everythingIn(dir: string, except = /^$/) {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !except.test(entry.name))
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'utf8'))
    .join('\n')
    .replace(/(?<=id="(?:details-\d+|said)">)[^<]*/g, (packed) =>
      gunzipSync(Buffer.from(packed, 'base64')).toString(),
    );
}
