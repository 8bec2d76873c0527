import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { isObject, parseJson, valueAt } from '../../../base/json.js';

/** Of a production build and of `next dev`. Each also holds an encryption key, so only names are taken from it. */
const MANIFESTS = ['.next/server', '.next/dev/server'].map(
  (folder) => `${folder}/server-reference-manifest.json`,
);
/** How a client's script refers to an action. Those that only server components use are in no script. */
const IN_SCRIPT =
  /\("([\da-f]{40,42})",[^()]{0,600}callServer[^()]{0,600}findSourceMapURL[^()",]{0,2}"?\]?,\s*"([\w$]+)"\)/g;
/** A default export and an inline action have the same names in every file. */
const NO_OWN_NAME = /^(?:default$|\$\$RSC_)/;

interface Action {
  name: string;
  file?: string;
}

/** Finds the names of Next.js server actions, whose requests carry only an id that changes with each build. */
export class ActionNames {
  readonly #scripts = new Map<string, Promise<void> | undefined>();
  readonly #inScripts = new Map<string, Action>();
  readonly #inManifests = new Map<string, string>();

  /** `folder` is the site's own, if it is on this machine. */
  constructor(readonly folder: string | undefined) {}

  /** Remembers a script that the page loaded. It is read only if an id is in no manifest. */
  noteRequest(url: URL): void {
    if (/\/_next\/static\/.*\.js$/.test(url.pathname) && !this.#scripts.has(url.href))
      this.#scripts.set(url.href, undefined);
  }

  /** An action whose name doesn't tell it from another is called `FILE#NAME`, or has no name if its file is unknown. */
  async nameOf(id: string, fetchText: (url: URL) => Promise<string>): Promise<string | undefined> {
    // A dev server adds to its manifest as it compiles pages.
    if (!this.#inManifests.has(id)) await Promise.all(MANIFESTS.map((file) => this.#readManifest(file)));
    if (this.#inManifests.has(id)) return this.#inManifests.get(id);
    for (const [url, reading] of this.#scripts)
      this.#scripts.set(url, reading ?? this.#readScript(fetchText(new URL(url))));
    await Promise.all([...this.#scripts.values()].flatMap((reading) => reading ?? []));
    return uniqueName(id, this.#inScripts);
  }

  async #readManifest(file: string): Promise<void> {
    if (this.folder === undefined) return;
    const manifest = parseJson(await readFile(path.join(this.folder, file), 'utf8').catch(() => ''));
    const actions = new Map<string, Action>();
    for (const runtime of [valueAt(manifest, 'node'), valueAt(manifest, 'edge')].filter(isObject)) {
      for (const [id, entry] of Object.entries(runtime)) {
        const [name, source] = [valueAt(entry, 'exportedName'), valueAt(entry, 'filename')];
        if (typeof name === 'string')
          actions.set(id, { name, file: typeof source === 'string' ? source : undefined });
      }
    }
    for (const id of actions.keys()) {
      const name = uniqueName(id, actions);
      if (name !== undefined) this.#inManifests.set(id, name);
    }
  }

  async #readScript(text: Promise<string>): Promise<void> {
    for (const [, id = '', name = ''] of (await text.catch(() => '')).matchAll(IN_SCRIPT))
      this.#inScripts.set(id, { name });
  }
}

function uniqueName(id: string, actions: ReadonlyMap<string, Action>): string | undefined {
  const { name, file } = actions.get(id) ?? {};
  if (name === undefined) return undefined;
  const isShared =
    NO_OWN_NAME.test(name) || [...actions].some(([other, each]) => other !== id && each.name === name);
  return isShared ? file && `${file}#${name}` : name;
}
