import { appendFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { EnvironmentError, headline } from '../base/errors.js';
import { VERSION } from '../base/version.js';
import type { AttemptRecord } from '../checks/record.js';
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

/** Writes one run's folder: the plan first, then each attempt as it ends. */
export class RunWriter {
  private constructor(readonly dir: string) {}

  static async create(
    out: string,
    run: Omit<Manifest, 'formatVersion' | 'startedAt' | 'harness'>,
  ): Promise<RunWriter> {
    const writer = new RunWriter(inRun(releaseFolder(out, run.release), run.id));
    const { plan, suites, ...head } = run;
    // A stored run may be copied anywhere, so it holds no folder of this machine.
    const portable = suites.map((suite) => ({
      ...suite,
      site: { ...suite.site, cwd: suite.site.cwd && (path.relative(process.cwd(), suite.site.cwd) || '.') },
    }));
    const manifest: Manifest = {
      formatVersion: FORMAT_VERSION,
      ...head,
      startedAt: new Date().toISOString(),
      harness: VERSION,
      plan,
      suites: portable,
    };
    await writer.write(MANIFEST_FILE, `${JSON.stringify(manifest)}\n`);
    return writer;
  }

  /** Stores a record after its evidence, and returns it with a `tracePath` that opens from the working folder. */
  async append(
    record: AttemptRecord,
    trace?: Trace,
    attachments = new Map<string, Buffer>(),
  ): Promise<AttemptRecord> {
    const tracePath = trace ? path.posix.join(attemptFolder(record.id), TRACE_FILE) : null;
    if (trace) await this.attach(record, TRACE_FILE, serializeTrace(trace));
    for (const [name, content] of attachments) await this.attach(record, name, content);
    // One synchronous append a record, so that lines of attempts that end together never mix.
    await this.#guard(async () =>
      appendFileSync(path.join(this.dir, RECORDS_FILE), `${JSON.stringify({ ...record, tracePath })}\n`),
    );
    return { ...record, tracePath: tracePath && inRun(this.dir, tracePath) };
  }

  attach({ id }: AttemptRecord, name: string, content: string | Buffer): Promise<void> {
    return this.write(path.join(attemptFolder(id), name), content);
  }

  write(name: string, content: string | Buffer): Promise<void> {
    const file = path.join(this.dir, name);
    return this.#guard(async () => {
      await mkdir(path.dirname(file), { recursive: true });
      await writeFile(file, content);
    });
  }

  async #guard(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      throw new EnvironmentError(
        'store',
        `The run can't be stored in ${this.dir}: ${headline(error)}`,
        'Make room there, or choose another folder with `--out`.',
      );
    }
  }
}
