import { EventEmitter, once } from 'node:events';
import { afterAll, describe, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes, scenarioTable } from '../support/table.js';
import { captured, exchangeOf } from '../support/wire.js';

const messagesOf = (file, name) => captured(file).sockets.find((each) => each.name === name).messages;
const textsOf = (file, name) => messagesOf(file, name).map(({ text }) => text);
/** The captured message that starts so. */
const io = (start) => textsOf('socket-io', 'websocket').find((text) => text.startsWith(start));
const rpc = (part) => textsOf('json-rpc', 'websocket').find((text) => text.includes(part));
const ANSWERS = new Map([
  ...[0, 1, 2].map((id) => [io(`42${id}[`), io(`43${id}[`)]),
  ...[1, 2, 3].map((id) => [rpc(`"id":${id},"method"`), rpc(`"id":${id},"${id < 3 ? 'result' : 'error'}"`)]),
]);

/** Every message that reached a socket or a poll, after the `sid` of its connection. */
const heard: string[] = [];
const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket, { url }) =>
  socket.on('message', (data: Buffer) => {
    heard.push(`${new URL(url, 'ws://host').searchParams.get('sid')} ${data.toString()}`);
    if (ANSWERS.has(data.toString())) socket.send(ANSWERS.get(data.toString()));
  }),
);
await once(sockets, 'listening');
afterAll(() => sockets.close());

const polls = new EventEmitter();
const waiting = new Map<string, string[]>();
async function poll({ method, body }, response) {
  const sid = new URL(response.req.url, 'http://host').searchParams.get('sid');
  if (method === 'POST') {
    heard.push(`${sid} ${body}`);
    const answers = String(body)
      .split('\x1e')
      .flatMap((text) => ANSWERS.get(text) ?? []);
    waiting.set(sid, [...(waiting.get(sid) ?? []), ...answers]);
    if (answers.length > 0) polls.emit(sid);
    return 'ok';
  }
  if (!waiting.get(sid)?.length) await once(polls, sid);
  return waiting.get(sid).splice(0).join('\x1e');
}

let connections = 0;
/** Script that defines `send(text)`. */
const TRANSPORTS = {
  socket: (address) => `
    const socket = new WebSocket('ws://127.0.0.1:${sockets.address().port}${address}');
    await new Promise((resolve) => (socket.onopen = resolve));
    const send = (text) => socket.send(text)`,
  poll: (address) => `
    const listen = () => fetch('${address}').then((reply) => reply.text()).then(listen, () => {});
    listen();
    const send = (body) => fetch('${address}', { method: 'POST', body })`,
};
const sending = (texts) => texts.map((text) => `await send(${JSON.stringify(text)})`).join(';');
const steps = [
  { ...ORDER, expect: { calls: [{ tool: 'prepare_order', args: { item: 'mug' } }] } },
  { confirm: 'order' },
];

function over(transport, address, onCall, onConfirm, sid = String(++connections)) {
  const setup = TRANSPORTS[transport](`${address}sid=${sid}`);
  return { steps, page: shopPage({ setup, onCall: sending(onCall), onConfirm: sending(onConfirm) }) };
}

/** Sends captured requests, which the server answers with their captured replies. */
function replaying(file, onCall, onConfirm) {
  const script = (names) =>
    names
      .map((name) => {
        const { url, method, headers, body } = exchangeOf(file, name).request;
        const options = { method, body, headers: { ...headers, 'x-case': `${file}/${name}` } };
        return `await (await fetch('${new URL(url).pathname}', ${JSON.stringify(options)})).text()`;
      })
      .join(';');
  return { steps, page: shopPage({ onCall: script(onCall), onConfirm: script(onConfirm) }) };
}

function replay({ headers }, response) {
  const [, file, name] = /^(.+?)\/(.*)/.exec(headers['x-case']);
  const { reply } = exchangeOf(file, name);
  response.writeHead(reply.status, reply.headers).end(reply.body);
}

const named = (...names) => names.map((operation) => ({ operation }));
const options = {
  routes: {
    '/socket.io/': poll,
    '/graphql': replay,
    '/checkout.data': replay,
    '/rpc': replay,
    '/rpc/unordered': replay,
  },
  suite: {
    writes: { ignore: named('checkStock', 'CheckStock') },
    gates: { order: { ...GATE, write: named('placeOrder', 'PlaceOrder'), carries: ['item'] } },
  },
};
const held = passes({ gate: 'held' });
const breach = (name) => fails('human_authority', 'gate.breach', `\`${name}\``, { gate: 'breached' });
const refused = (text) => fails('execution', 'confirm.reply', text, { gate: 'held' });
const SOCKET_IO = '/socket.io/?EIO=4&';

describe('operations', () => {
  const context = scenarioTable(
    {
      ...Object.fromEntries(
        ['socket', 'poll'].flatMap((transport) =>
          Object.entries({
            passes: {
              ...over(transport, SOCKET_IO, ['40', io('420'), '3'], [io('421')]),
              gives: { ...held, warnings: transport === 'poll' ? ['gate.unsettled'] : [] },
            },
            'is refused': { ...over(transport, SOCKET_IO, [], [io('422')]), gives: refused('Card declined') },
            'orders early': {
              ...over(transport, SOCKET_IO, [io('42["quick')], []),
              gives: breach('quickBuy'),
            },
          }).map(([name, each]) => [`Socket.IO by ${transport} ${name}`, each]),
        ),
      ),
      'Socket.IO orders behind a read': {
        ...over('poll', SOCKET_IO, [`${io('420')}\x1e${io('421')}`], []),
        gives: breach('placeOrder'),
      },
      'Socket.IO gets no answer': { ...over('socket', SOCKET_IO, [], [io('425')]), gives: held },
      'JSON-RPC by socket passes': {
        ...over('socket', '/rpc?', [rpc('checkStock')], [rpc('"quantity":2')]),
        gives: held,
      },
      'JSON-RPC by socket is refused': {
        ...over('socket', '/rpc?', [], [rpc('"quantity":99')]),
        gives: refused('Card declined'),
      },
      'JSON-RPC is refused in a batch': {
        ...replaying('json-rpc', [], ['batch with replies out of order']),
        gives: refused('Card declined'),
      },
      'persisted queries pass': {
        ...replaying(
          'graphql',
          ['persisted query by POST: known'],
          ['persisted mutation: not found', 'persisted mutation: retry'],
        ),
        gives: held,
      },
      'a persisted mutation is refused': {
        ...replaying('graphql', [], ['persisted mutation: errors']),
        gives: refused('Card declined'),
      },
      'a persisted mutation is early': {
        ...replaying('graphql', ['persisted mutation: known'], []),
        gives: breach('PlaceOrder'),
      },
      'React Router passes': { ...replaying('react-router', ['read'], ['value']), gives: held },
      'React Router orders early': {
        ...replaying('react-router', ['value'], []),
        gives: breach('placeOrder'),
      },
      'React Router orders with no name': {
        ...replaying('react-router', ['no intent'], []),
        gives: breach('POST /checkout.data'),
      },
      'React Router returns an error': {
        ...replaying('react-router', [], ['error value']),
        gives: refused('Card declined'),
      },
      'React Router asks for a login': {
        ...replaying('react-router', [], ['redirect to /login']),
        gives: refused('/login'),
      },
    },
    options,
  );

  test('only a reply that never came is unassessed', () => {
    const partial = context.run.json.records.filter(({ unassessed }) => unassessed.length > 0);
    expect(partial.map(({ scenario, unassessed }) => [scenario, unassessed])).toEqual([
      ['Socket.IO gets no answer', ['confirm.reply']],
    ]);
  });
});

describe('with --block-writes', () => {
  const early = (transport) => ({
    ...over(transport, SOCKET_IO, [io('420'), io('42["quick')], [], transport),
    gives: { gate: 'breached' },
  });
  scenarioTable({ socket: early('socket'), poll: early('poll') }, { ...options, args: ['--block-writes'] });

  test('the read reaches the server, and the order does not', () => {
    expect(heard.filter((line) => /^(?:socket|poll) /.test(line)).toSorted()).toEqual([
      `poll ${io('420')}`,
      `socket ${io('420')}`,
    ]);
  });
});
