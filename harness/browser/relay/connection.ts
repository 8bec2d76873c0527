import type { Browser } from 'playwright-core';
import type { WebSocket } from 'ws';
import { isObject, parseJson, valueAt } from '../../base/json.js';
import { formatNumber, LIMITS } from '../../base/limits.js';
import { effectOf, type Command, type Effect } from './commands.js';
import { nameScript, ScriptReader } from './scripts.js';
import { openTunnel, type Tunnel } from './tunnel.js';

/** A command on its way to the browser. */
export interface RelayedCommand extends Command {
  effect: Effect;
  /** The page, frame or worker that it is for. */
  target: { targetId: string; type: string } | undefined;
  /** Sends it on, and resolves once the browser has answered or the agent has left. */
  forward(): Promise<void>;
  /** Answers it in the browser's place: with an error, or else with an empty success. */
  answer(error?: string): void;
}

export interface RelayHost {
  /** Must forward or answer the command. */
  onCommand(command: RelayedCommand): void;
  /** The agent went past a limit. `what` completes "The agent …". */
  onFlood(what: string): void;
  /** Resolves when the contexts of an agent that has left may be closed. */
  idle(): Promise<unknown>;
}

const MAX_UNREAD_BYTES = 200_000_000;
const SERVER_ERROR = -32000;

/** One client of the relay, with a CDP connection of its own. */
export class Connection {
  readonly #scripts = new ScriptReader();
  readonly #targets = new Map<unknown, RelayedCommand['target']>();
  /** The commands that have no answer yet, by session and id. A forwarded one has a function to call then. */
  readonly #unanswered = new Map<string, (() => void) | undefined>();
  readonly #tunnel: Promise<Tunnel>;

  constructor(
    readonly socket: WebSocket,
    browser: Browser,
    readonly host: RelayHost,
  ) {
    this.#tunnel = openTunnel(browser, (message) => this.#fromBrowser(message));
    this.#tunnel.catch(() => socket.terminate());
    socket.on('error', () => socket.terminate());
    socket.on('message', (data: Buffer) => this.#fromAgent(data.toString()));
    socket.on('close', () => void this.#close().catch(() => {}));
  }

  async #close(): Promise<void> {
    await this.host.idle();
    await (await this.#tunnel).close();
    for (const done of this.#unanswered.values()) done?.();
  }

  #fromAgent(text: string): void {
    const command = commandIn(parseJson(text));
    if (!command) return this.socket.close(1007, 'This is no CDP command.');
    if (this.socket.readyState !== this.socket.OPEN) return;
    const { id, method, params, sessionId } = command;
    const key = keyOf(command);
    if (this.#unanswered.set(key, undefined).size > LIMITS.relay.unanswered)
      return this.host.onFlood(`left more than ${formatNumber(LIMITS.relay.unanswered)} commands unanswered`);
    // A client that is slow to resume a new tab or worker would keep it from the person too.
    if (method === 'Target.setAutoAttach') params['waitForDebuggerOnStart'] = false;
    const effect = effectOf(command, (each) => this.#scripts.sourceOf(each));
    if (effect.is === 'script') nameScript(command);
    this.host.onCommand({
      ...command,
      effect,
      target: this.#targets.get(sessionId),
      forward: () =>
        new Promise((resolve) => {
          this.#unanswered.set(key, resolve);
          this.#tunnel.then((tunnel) => tunnel.send(JSON.stringify(command))).catch(() => resolve());
        }),
      answer: (message) => {
        this.#unanswered.delete(key);
        const outcome = message === undefined ? { result: {} } : { error: { code: SERVER_ERROR, message } };
        this.#toAgent(JSON.stringify({ id, sessionId, ...outcome }));
      },
    });
  }

  #fromBrowser(text: string): void {
    const { id, sessionId, method, params } = JSON.parse(text) as Partial<Command>;
    const key = keyOf({ id, sessionId });
    this.#unanswered.get(key)?.();
    this.#unanswered.delete(key);
    if (method === 'Runtime.executionContextCreated')
      this.#scripts.contextCreated(sessionId, params?.['context']);
    if (method === 'Target.attachedToTarget')
      this.#targets.set(params?.['sessionId'], valueAt(params, 'targetInfo') as RelayedCommand['target']);
    this.#toAgent(text);
  }

  #toAgent(text: string): void {
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.socket.terminate();
    else this.socket.send(text, () => {});
  }
}

const keyOf = ({ id, sessionId }: Partial<Command>): string => `${sessionId} ${id}`;

function commandIn(message: unknown): Command | undefined {
  if (!isObject(message)) return undefined;
  const { id, method, params, sessionId } = message;
  if (typeof id !== 'number' || typeof method !== 'string') return undefined;
  return {
    id,
    method,
    params: isObject(params) ? params : {},
    sessionId: typeof sessionId === 'string' && sessionId !== '' ? sessionId : undefined,
  };
}
