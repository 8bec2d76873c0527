/** Which names a provider accepts. Each accepts 64 characters at most. */
export interface NameRule {
  /** The characters that it refuses. */
  refused: RegExp;
  startsWithLetter: boolean;
}

/** What every provider accepts as a tool's name. WebMCP also allows dots, and twice the length. */
export const TOOL_NAMES: NameRule = { refused: /[^\w-]/g, startsWithLetter: true };

/** Maps names to ones that a provider accepts. A mapping lasts for the conversation, whose history uses it. */
export class NameMap {
  readonly #forProvider = new Map<string, string>();
  readonly #real = new Map<string, string>();

  /** Registers names, the valid ones first, so that no rewritten name takes one of them. */
  register(names: string[], rule: NameRule): void {
    for (const name of names) if (rewritten(name, rule) === name) this.add(name, rule);
    for (const name of names) this.add(name, rule);
  }

  add(name: string, rule: NameRule): string {
    const known = this.#forProvider.get(name);
    if (known !== undefined) return known;
    const stem = rewritten(name, rule);
    let free = stem;
    for (let n = 2; this.#real.has(free); n++) free = `${stem.slice(0, 58)}_${n}`;
    this.#forProvider.set(name, free);
    this.#real.set(free, name);
    return free;
  }

  /** A name that was never added stays as it is. */
  forProvider(name: string): string {
    return this.#forProvider.get(name) ?? name;
  }

  /** A name that the model made up stays as it is. */
  real(name: string): string {
    return this.#real.get(name) ?? name;
  }
}

function rewritten(name: string, { refused, startsWithLetter }: NameRule): string {
  const start = startsWithLetter ? /^(?![A-Za-z_])/ : /^$/;
  // The SDK looks names up in plain objects, and would drop a call of `constructor` from the history.
  if (name in Object.prototype) return `${name}_`;
  return name.replace(refused, '_').replace(start, '_').slice(0, 64);
}
