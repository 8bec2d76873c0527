import type { Operation, PlainReply } from '../../trace/operation.js';
import { capBody } from './body.js';
import type { Decoder, WireReply } from './frameworks/decoder.js';
import { decodeReply, type Decoded } from './frameworks/index.js';

/** Pairs the operations of a session's writes with their replies, which may come in another request or frame. */
export class ReplyLog {
  readonly #awaited = new Map<string, { decoder: Decoder; operation: Operation; keepsBody: boolean }>();

  /** Whether any message from a server could be a reply that is waited for. */
  get isWaiting(): boolean {
    return this.#awaited.size > 0;
  }

  /** Call for a write that is sent. `stored` are its operations in the trace. Only a final write keeps its reply's body. */
  expect({ decoder, operations }: Decoded, stored: Operation[], keepsBody: boolean): void {
    for (const [index, operation] of stored.entries()) {
      const key = operations[index]?.replyKey;
      if (key === undefined) continue;
      operation.replyMissing = true;
      this.#awaited.set(key, { decoder, operation, keepsBody });
    }
  }

  async noteReply(
    decoded: Decoded,
    stored: Operation[],
    reply: WireReply,
    keepsBody: boolean,
  ): Promise<void> {
    const replies = await decodeReply(decoded, reply);
    for (const [index, operation] of replies ? stored.entries() : [])
      store(operation, replies?.[index], keepsBody);
  }

  /** Call for each message that a server sends over a socket or a long poll. */
  async noteMessage(text: string, url: URL): Promise<void> {
    for (const decoder of new Set([...this.#awaited.values()].map((each) => each.decoder))) {
      for (const [key, reply] of (await decoder.replies?.(text, url)) ?? []) {
        const awaited = this.#awaited.get(key);
        if (awaited?.decoder !== decoder) continue;
        this.#awaited.delete(key);
        store(awaited.operation, reply, awaited.keepsBody);
      }
    }
  }
}

function store(operation: Operation, reply: PlainReply | undefined, keepsBody: boolean): void {
  operation.reply = reply && { status: reply.status, body: keepsBody ? capBody(reply.body).body : undefined };
  operation.replyMissing = reply ? undefined : true;
}
