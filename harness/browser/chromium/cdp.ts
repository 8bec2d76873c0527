import { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright-core';

/** A DevTools session. Raw CDP is used because Playwright's calls give the page user activation. */
export type Cdp = Pick<CDPSession, 'send' | 'on'>;

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** A session with a worker or an out-of-process frame. Playwright has none, so it is tunnelled through its parent. */
class ChildSession extends EventEmitter {
  readonly #replies = new Map<number, (message: Message) => void>();
  #lastId = 0;
  #closed = false;

  constructor(
    readonly parent: Cdp,
    readonly sessionId: string,
  ) {
    super();
  }

  get cdp(): Cdp {
    return this as unknown as Cdp;
  }

  send(method: string, params: unknown = {}): Promise<unknown> {
    if (this.#closed) return Promise.reject(new Error('The target is gone.'));
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#replies.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result),
      );
      const message = JSON.stringify({ id, method, params });
      this.parent.send('Target.sendMessageToTarget', { sessionId: this.sessionId, message }).catch(reject);
    });
  }

  receive(text: string): void {
    const message = JSON.parse(text) as Message;
    if (message.id === undefined) return void this.emit(message.method ?? '', message.params);
    this.#replies.get(message.id)?.(message);
    this.#replies.delete(message.id);
  }

  close(): void {
    this.#closed = true;
    for (const reply of this.#replies.values()) reply({ error: { message: 'The target is gone.' } });
    this.#replies.clear();
  }
}

export interface ChildTarget {
  type: string;
  url: string;
  targetId: string;
  browserContextId?: string;
}

/** Gives a session for each target that gets attached under `parent`. The returned function closes them all. */
export function watchChildren(
  parent: Cdp,
  onChild: (cdp: Cdp, target: ChildTarget) => (() => void) | undefined,
): () => void {
  const children = new Map<string, { session: ChildSession; onGone: (() => void) | undefined }>();
  const close = (sessionId: string): void => {
    const child = children.get(sessionId);
    children.delete(sessionId);
    child?.session.close();
    child?.onGone?.();
  };
  parent.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
    const session = new ChildSession(parent, sessionId);
    children.set(sessionId, { session, onGone: onChild(session.cdp, targetInfo) });
  });
  parent.on('Target.receivedMessageFromTarget', ({ sessionId, message }) =>
    children.get(sessionId)?.session.receive(message),
  );
  parent.on('Target.detachedFromTarget', ({ sessionId }) => close(sessionId));
  return () => [...children.keys()].forEach(close);
}
