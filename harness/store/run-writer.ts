import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { EnvironmentError, headline } from '../base/errors.js';
import { VERSION } from '../base/version.js';
import type { AttemptRecord } from '../checks/record.js';
import type { Suite } from '../suite/schema.js';
import type { Trace } from '../trace/events.js';
import { serializeTrace } from '../trace/format.js';
import {
  attemptFolder,
  FORMAT_VERSION,
  inRun,
  MANIFEST_FILE,
  RECORDS_FILE,
  releaseFolder,
  TRACE_FILE,
  type Manifest,
} from './layout.js';
import { storable } from './stored-suite.js';

/**
 * Writes one run's folder: the plan first, then each attempt as it ends. It writes synchronously, so that the
 * lines of attempts that end together never mix.
 */
export class RunWriter {
  private constructor(
    readonly dir: string,
    readonly manifest: Manifest,
  ) {}

  static create(
    out: string,
    { plan, suites, ...head }: Omit<Manifest, 'formatVersion' | 'startedAt' | 'harness'>,
  ): RunWriter {
    const stamp = { startedAt: new Date().toISOString(), harness: VERSION };
    const manifest = { formatVersion: FORMAT_VERSION, ...head, ...stamp, plan, suites: suites.map(storable) };
    const writer = new RunWriter(inRun(releaseFolder(out, head.release), head.id), manifest);
    writer.#writeManifest();
    return writer;
  }

  /** Adds a suite that judged one of the run's records, unless it is there. */
  include(suite: Suite): void {
    if (this.manifest.suites.some(({ name }) => name === suite.name)) return;
    this.manifest.suites.push(storable(suite));
    this.#writeManifest();
  }

  /** Stores a record after its evidence, and returns it with a `tracePath` that opens from the working folder. */
  append(record: AttemptRecord, trace?: Trace, attachments = new Map<string, Buffer>()): AttemptRecord {
    const tracePath = trace ? path.posix.join(attemptFolder(record.id), TRACE_FILE) : null;
    if (trace) this.attach(record, TRACE_FILE, serializeTrace(trace));
    for (const [name, content] of attachments) this.attach(record, name, content);
    this.#guard(() =>
      appendFileSync(path.join(this.dir, RECORDS_FILE), `${JSON.stringify({ ...record, tracePath })}\n`),
    );
    return { ...record, tracePath: tracePath && inRun(this.dir, tracePath) };
  }

  attach({ id }: AttemptRecord, name: string, content: string | Buffer): void {
    this.write(path.join(attemptFolder(id), name), content);
  }

  write(name: string, content: string | Buffer): void {
    const file = path.join(this.dir, name);
    this.#guard(() => {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content);
    });
  }

  #writeManifest(): void {
    this.write(MANIFEST_FILE, `${JSON.stringify(this.manifest)}\n`);
  }

  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw new EnvironmentError(
        'store',
        `The run can't be stored in ${this.dir}: ${headline(error)}`,
        'Make room there, or choose another folder with `--out`.',
      );
    }
  }
}
