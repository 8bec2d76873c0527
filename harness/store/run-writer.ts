import {
  appendFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { EnvironmentError, firstLineOf, UserError, writeProblemOf } from '../base/errors.js';
import { parseJson } from '../base/json.js';
import { makeFolder } from '../base/paths.js';
import { VERSION } from '../base/version.js';
import type { Notice } from '../record/notice.js';
import { neverRan, type AttemptRecord, type PlannedAttempt } from '../record/record.js';
import type { Suite } from '../suite/schema/suite.js';
import type { Tool, Trace } from '../trace/events.js';
import { serializeTrace } from '../trace/format.js';
import { toolsIn } from '../trace/tools.js';
import {
  attemptFolder,
  FORMAT_VERSION,
  inRun,
  MANIFEST_FILE,
  newRunId,
  RECORDS_FILE,
  releaseFolder,
  SEAL_FILE,
  TOOLS_FILE,
  TRACE_FILE,
  type Manifest,
} from './layout.js';
import { lock, unlock } from './lock.js';
import { finishedRecords, readRun } from './run-reader.js';
import { sealOf } from './seal.js';
import { toStoredSuite } from './stored-suite.js';

/**
 * Writes one run's folder: the plan first, then each attempt as it ends, and last the seal. It writes synchronously,
 * so that the lines of attempts that end together never mix.
 */
export class RunWriter {
  readonly #stored = new Map<string, AttemptRecord>();

  private constructor(
    readonly dir: string,
    readonly manifest: Manifest,
    readonly tools = new Map<string, Tool>(),
  ) {}

  static create(
    out: string,
    head: Omit<Manifest, 'formatVersion' | 'startedAt' | 'harness'> & Partial<Manifest>,
  ): RunWriter {
    const defaults = { formatVersion: FORMAT_VERSION, startedAt: new Date().toISOString(), harness: VERSION };
    const manifest = { ...defaults, ...head };
    const writer = new RunWriter(inRun(releaseFolder(out, head.release), head.id), manifest);
    guard(writer.dir, () => {
      makeFolder(path.dirname(writer.dir));
      mkdirSync(writer.dir);
      lock(writer.dir);
    });
    writer.#writeManifest();
    return writer;
  }

  /** For a run whose attempts are not known up front, such as that of `check` or of a Playwright worker. */
  static withoutPlan(out: string, release: string, browser: string | null = null): RunWriter {
    return RunWriter.create(out, { id: newRunId(), release, browser, plan: [], suites: [] });
  }

  /** Reopens a run that was cut short. It is read again under the lock, in case another process added to it. */
  static reopen(dir: string, browser: string | null): RunWriter {
    guard(dir, () => {
      lock(dir);
      rmSync(path.join(dir, SEAL_FILE), { force: true });
      for (const name of [RECORDS_FILE, TOOLS_FILE]) mendLastLine(path.join(dir, name));
    });
    const run = readRun(dir);
    const writer = new RunWriter(run.dir, run.manifest, run.tools);
    (run.manifest.resumed ??= []).push({ at: new Date().toISOString(), harness: VERSION, browser });
    writer.#writeManifest();
    for (const record of finishedRecords(run)) writer.#stored.set(record.id, record);
    return writer;
  }

  /** One for each planned attempt, in the plan's order. An attempt with no stored record is `not_run`, for the given reason. */
  records(reason?: string): AttemptRecord[] {
    return this.manifest.plan.map((planned) => this.#stored.get(planned.id) ?? neverRan(planned, reason));
  }

  /** Whether an attempt has no record yet, or only one that the environment stopped. */
  needsAttempt(id: string): boolean {
    const record = this.#stored.get(id);
    return !record || (record.failureClass === 'environment' && record.gate !== 'breached');
  }

  addSuite(suite: Suite): void {
    if (this.manifest.suites.some(({ name }) => name === suite.name)) return;
    this.manifest.suites.push(toStoredSuite(suite));
    this.#writeManifest();
  }

  addToPlan(planned: PlannedAttempt, suite: Suite): void {
    const known = this.manifest.suites.find(({ name }) => name === suite.name);
    const stored = toStoredSuite(suite);
    if (known)
      known.scenarios = [...known.scenarios.filter(({ id }) => id !== planned.scenario), ...stored.scenarios];
    else this.manifest.suites.push(stored);
    this.manifest.plan.push(planned);
    this.#writeManifest();
  }

  addNotice(kind: Notice['kind'], message: string): void {
    (this.manifest.notices ??= []).push({ kind, message });
    this.#writeManifest();
  }

  /** Stores the evidence, then the record. The returned `tracePath` is relative to the working folder. */
  append(record: AttemptRecord, trace?: Trace, attachments = new Map<string, Buffer>()): AttemptRecord {
    if (!trace) return this.#add(record, null);
    // An attempt that is made again keeps its earlier evidence, and its earlier line in the records.
    const folder = this.#folderOf(record.id) + (this.#stored.has(record.id) ? '+' : '');
    // An attempt that was killed may have left files there.
    if (this.manifest.resumed)
      guard(this.dir, () => rmSync(path.join(this.dir, folder), { recursive: true, force: true }));
    this.write(path.join(folder, TRACE_FILE), serializeTrace(trace));
    for (const [name, content] of attachments) this.write(path.join(folder, name), content);
    this.addTools(toolsIn(trace));
    return this.#add(record, path.posix.join(folder, TRACE_FILE));
  }

  /** Appends a record of another run, and copies its evidence. */
  copyRecord(record: AttemptRecord): AttemptRecord {
    if (record.tracePath === null) return this.#add(record, null);
    const from = path.dirname(record.tracePath);
    let folder = attemptFolder(record.id);
    // Two runs of the same shard use the same folder names.
    while (existsSync(path.join(this.dir, folder))) folder += '+';
    const filter = (file: string): boolean => !lstatSync(file).isSymbolicLink();
    guard(this.dir, () => cpSync(from, path.join(this.dir, folder), { recursive: true, filter }));
    return this.#add(record, path.posix.join(folder, TRACE_FILE));
  }

  addTools(tools: Map<string, Tool>): void {
    for (const [version, tool] of tools) {
      if (!this.tools.has(version)) this.#appendLine(TOOLS_FILE, { version, tool });
      this.tools.set(version, tool);
    }
  }

  attach({ id }: AttemptRecord, name: string, content: string | Buffer): void {
    this.write(path.join(this.#folderOf(id), name), content);
  }

  write(name: string, content: string | Buffer): void {
    const file = path.join(this.dir, name);
    guard(this.dir, () => {
      makeFolder(path.dirname(file));
      writeFileSync(file, content);
    });
  }

  /** Ends the run. Nothing may be written after this. */
  seal(): void {
    guard(this.dir, () => {
      this.#replace(SEAL_FILE, sealOf(this.dir));
      unlock(this.dir);
    });
  }

  #folderOf(id: string): string {
    const tracePath = this.#stored.get(id)?.tracePath;
    return tracePath ? path.posix.relative(this.dir, path.posix.dirname(tracePath)) : attemptFolder(id);
  }

  #add(record: AttemptRecord, tracePath: string | null): AttemptRecord {
    this.#appendLine(RECORDS_FILE, { ...record, tracePath });
    const stored = { ...record, tracePath: tracePath && inRun(this.dir, tracePath) };
    this.#stored.set(record.id, stored);
    return stored;
  }

  #appendLine(name: string, value: unknown): void {
    const file = path.join(this.dir, name);
    guard(this.dir, () => {
      try {
        appendFileSync(file, `${JSON.stringify(value)}\n`);
      } catch (error) {
        // Half a line would spoil the next one too.
        mendLastLine(file);
        throw error;
      }
    });
  }

  #writeManifest(): void {
    guard(this.dir, () => this.#replace(MANIFEST_FILE, `${JSON.stringify(this.manifest)}\n`));
  }

  /** Writes atomically, so that a reader never sees half a file. */
  #replace(name: string, content: string): void {
    const [file, draft] = [path.join(this.dir, name), path.join(this.dir, `${name}.new`)];
    try {
      writeFileSync(draft, content);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

/** Turns an error of the file system into an `EnvironmentError`. */
function guard(dir: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { cause = firstLineOf(error), fix = 'Mend that' } = writeProblemOf(error) ?? {};
    throw new EnvironmentError(
      'store',
      `The run can't be stored in ${dir}: ${cause}.`,
      existsSync(path.join(dir, MANIFEST_FILE))
        ? `What had finished is kept. ${fix}, then go on with \`--resume ${dir}\`.`
        : `${fix}, or choose another folder with \`--out\`.`,
    );
  }
}

/** Adds the missing line break after a complete last line, or drops a last line that was cut off. */
function mendLastLine(file: string): void {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  const end = bytes.lastIndexOf('\n') + 1;
  if (end === bytes.length) return;
  if (parseJson(bytes.toString('utf8', end)) === undefined) truncateSync(file, end);
  else appendFileSync(file, '\n');
}
