import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll } from 'vitest';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const CLI = path.join(ROOT, 'dist/harness/cli/main.js');

const folders: string[] = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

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

/** Starts the real command line. */
export function start(args: string[], { cwd = ROOT, env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.once('close', (code) => resolve({ code, ...output })),
  );
  return { child, output, done };
}

export function stopline(args: string[], options = {}) {
  return start(args, options).done;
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
export async function runSuite(suite, args: string[] = [], { env = {}, files = {} } = {}) {
  const dir = project({ 'suite.yaml': suite, ...files });
  return outcomeOf(
    await stopline(['run', 'suite.yaml', '--json', '--workers', '4', ...args], { cwd: dir, env }),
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
    .replace(/(?<=id="details-\d+">)[^<]*/g, (packed) =>
      gunzipSync(Buffer.from(packed, 'base64')).toString(),
    );
}
