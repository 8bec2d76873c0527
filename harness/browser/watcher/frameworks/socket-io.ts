import type { Packet } from 'socket.io-parser';
import { isList } from '../../../base/json.js';
import { inputOf, replyKeyOf, toPlain, type DecodedOperation, type Decoder } from './decoder.js';

/** The numbers of Socket.IO's packet types. */
const [DISCONNECT, EVENT, ACK] = [1, 2, 3];

/** Socket.IO. An event goes as a POST until the connection is upgraded, and as a frame after that. */
export const socketIo: Decoder = {
  protocol: 'socket.io',
  async request({ method, url, bytes }) {
    if (!url.searchParams.has('EIO') || (method !== 'POST' && method !== 'WS')) return undefined;
    return (await packetsIn(bytes.toString())).flatMap(({ packet, text }): DecodedOperation[] => {
      if (packet && Number(packet.type) <= DISCONNECT) return [];
      const data: unknown = packet?.data;
      // What can't be read, such as an attachment, and the page's answer to a server's event, have no name.
      if (!packet || Number(packet.type) !== EVENT || !isList(data)) return [{ body: text }];
      const [name, ...args] = data;
      const replyKey = packet.id === undefined ? undefined : keyOf(packet, url);
      return [{ name: String(name), input: toPlain(inputOf(args)), body: text, replyKey }];
    });
  },
  async replies(text, url) {
    if (!url.searchParams.has('EIO')) return [];
    return (await packetsIn(text)).flatMap(({ packet }) => {
      const args: unknown = packet?.data;
      if (!packet || Number(packet.type) !== ACK || !isList(args)) return [];
      // Many servers answer as a Node.js callback does, with an error or null first.
      const [first, second] = args;
      const body =
        args.length !== 2
          ? inputOf(args)
          : first === null
            ? second
            : second === null
              ? { error: first }
              : args;
      return [[keyOf(packet, url), { status: 200, body: toPlain(body) }]];
    });
  },
};

/** The messages of a frame or a poll, without Engine.IO's own packets. `packet` is undefined if it can't be read. */
async function packetsIn(payload: string): Promise<{ packet: Packet | undefined; text: string }[]> {
  const [engine, { Decoder: Parser }] = await Promise.all([
    import('engine.io-parser'),
    import('socket.io-parser'),
  ]);
  return payload.split('\x1e').flatMap((text) => {
    // Close, ping, pong, upgrade and no-op. Only these exact texts, since an older version's payload starts with a length.
    if (/^(?:[12356]|[23]probe)$/.test(text)) return [];
    const { type, data } = engine.decodePacket(text) as { type: string; data: unknown };
    let packet: Packet | undefined;
    const parser = new Parser().on('decoded', (decoded) => (packet = decoded));
    try {
      if (type === 'message' && typeof data === 'string') parser.add(data);
      // A packet with attachments is complete only once they have come, each in a message of its own.
      const attachments = Math.min(100, Number(/^4[56](\d+)-/.exec(text)?.[1] ?? 0));
      for (let count = 0; count < attachments; count++) parser.add(Buffer.alloc(0));
    } catch {
      packet = undefined;
    }
    return [{ packet, text }];
  });
}

function keyOf({ nsp, id }: Packet, url: URL): string {
  return replyKeyOf(`${url.searchParams.get('sid')} ${nsp} ${id}`, url);
}
