import {
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  watch,
  type FSWatcher,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { parse as parseYaml } from 'yaml';
import { firstLineOf, UserError } from '../base/errors.js';
import { quoteLongNumbers } from '../base/long-numbers.js';
import { readText } from '../base/read-text.js';
import type { FileEvent } from '../trace/agent-events.js';
import type { TraceWriter } from '../trace/recorder.js';

const MAX_BYTES = 1_000_000;
/** Past this many versions, a file is read only at a call and at the end of a turn. */
const MAX_WATCHED_VERSIONS = 100;

type Version = Pick<FileEvent, 'content' | 'problem'> & { text: string; changedAt: number };

/** A fresh folder for one attempt of a command. Each version of the named files goes into the trace. */
export class Workspace {
  readonly dir = realpathSync(mkdtempSync(path.join(tmpdir(), 'stopline-work-')));
  readonly #watchers: FSWatcher[] = [];
  readonly #texts = new Map<string, string>();
  #versions = 0;

  constructor(
    readonly files: string[],
    readonly trace: TraceWriter,
  ) {}

  /** Copies `seed` in and watches the files. Seeded content is not recorded as the agent's work. */
  open(seed: string | undefined): void {
    if (seed !== undefined) cpSync(seed, this.dir, { recursive: true });
    this.trace.add({ type: 'workspace', files: this.files });
    for (const file of this.files) this.#texts.set(file, this.#read(file).text);
    for (const folder of new Set(this.files.map((file) => path.dirname(this.#pathOf(file))))) {
      mkdirSync(folder, { recursive: true });
      const watcher = watch(folder, (_kind, name) => this.#onFileEvent(path.join(folder, name ?? '')));
      // A folder that the agent removes can't be watched, but its files are still read at each call.
      this.#watchers.push(watcher.on('error', () => {}));
    }
  }

  contains(file: string): boolean {
    return path.resolve(this.dir, file).startsWith(this.dir + path.sep);
  }

  /** Records what has been written up to now, in the order of writing. */
  async recordChanges(): Promise<void> {
    // Lets pending watcher events run first, since they order writes better than modification times do.
    await nextTurn();
    await nextTurn();
    const versions = this.files.map((file) => ({ file, version: this.#read(file) }));
    for (const { file, version } of versions.toSorted((a, b) => a.version.changedAt - b.version.changedAt))
      this.#record(file, version);
  }

  close(): void {
    for (const watcher of this.#watchers) watcher.close();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }

  #onFileEvent(changedPath: string): void {
    const file = this.files.find((each) => this.#pathOf(each) === changedPath);
    if (file === undefined || this.#versions >= MAX_WATCHED_VERSIONS) return;
    const version = this.#read(file);
    // A file is empty or missing for a moment while it is being saved.
    if (version.text !== '' && version.changedAt !== Infinity) this.#record(file, version);
  }

  #record(file: string, { text, content, problem }: Version): void {
    if (this.#texts.get(file) === text) return;
    this.#texts.set(file, text);
    this.#versions++;
    this.trace.add({ type: 'file', path: file, content, problem });
  }

  #pathOf(file: string): string {
    return path.join(this.dir, file);
  }

  #read(file: string): Version {
    const unusable = (problem: string, changedAt: number): Version => ({
      text: `\0${problem}`,
      problem,
      changedAt,
    });
    let [text, changedAt] = ['', 0];
    try {
      const stats = lstatSync(this.#pathOf(file));
      changedAt = stats.mtimeMs;
      // A link could lead to any file on this machine.
      if (!stats.isFile() || !this.contains(realpathSync(this.#pathOf(file))))
        return unusable('it is no plain file', changedAt);
      if (stats.size > MAX_BYTES) return unusable(`it is larger than ${MAX_BYTES} bytes`, changedAt);
      text = readText(this.#pathOf(file), file);
    } catch (error) {
      return error instanceof UserError
        ? unusable(error.message, changedAt)
        : unusable('it was deleted', Infinity);
    }
    try {
      return { text, content: contentOf(file, text), changedAt };
    } catch (error) {
      return { text, content: text, problem: `it can't be parsed: ${firstLineOf(error)}`, changedAt };
    }
  }
}

function contentOf(file: string, text: string): unknown {
  if (/\.json$/i.test(file)) return JSON.parse(quoteLongNumbers(text));
  // The round trip through JSON rejects circular YAML aliases.
  return /\.ya?ml$/i.test(file) ? JSON.parse(JSON.stringify(parseYaml(text, { logLevel: 'error' }))) : text;
}
