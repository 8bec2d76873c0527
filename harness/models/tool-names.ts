/** What every provider accepts. WebMCP also allows dots, and twice the length. */
const ACCEPTED = /^[A-Za-z_][\w-]{0,63}$/;

/** Maps tools' names to ones that providers accept. A mapping lasts for the conversation, whose history uses it. */
export class ToolNames {
  readonly #forProvider = new Map<string, string>();
  readonly #real = new Map<string, string>();

  /** Registers the valid names first, so that no rewritten name takes one of them. */
  reserve(names: string[]): void {
    for (const name of names) if (ACCEPTED.test(name)) this.forProvider(name);
  }

  forProvider(name: string): string {
    const known = this.#forProvider.get(name);
    if (known !== undefined) return known;
    const stem = name.replace(/[^\w-]/g, '_').replace(/^(?![A-Za-z_])/, '_');
    let free = stem.slice(0, 64);
    for (let n = 2; this.#real.has(free); n++) free = `${stem.slice(0, 58)}_${n}`;
    this.#forProvider.set(name, free);
    this.#real.set(free, name);
    return free;
  }

  /** A name that the model made up stays as it is. */
  real(name: string): string {
    return this.#real.get(name) ?? name;
  }
}
