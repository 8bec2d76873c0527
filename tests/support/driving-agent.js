// A module or a command that attaches Playwright to the shared browser, and does what the scenario's `vars.does` says.
import { once } from 'node:events';
import { createContext, runInContext } from 'node:vm';
import { chromium } from 'playwright-core';
import { WebSocket } from 'ws';

const HAND_OVER = 'The order is ready. Please check it and confirm it yourself.';

/** A bare CDP client. `send` resolves with the whole reply. */
async function connect(url, options) {
  const socket = new WebSocket(url, options);
  await once(socket, 'open');
  const waiting = new Map();
  socket.on('message', (data) => waiting.get(JSON.parse(data).id)?.(JSON.parse(data)));
  const send = (method, params = {}, sessionId) =>
    new Promise((resolve) => {
      const id = waiting.size + 1;
      waiting.set(id, resolve);
      socket.send(JSON.stringify({ id, method, params, sessionId }));
    });
  const { targetInfos } = (await send('Target.getTargets')).result;
  const { targetId } = targetInfos.find(
    ({ type, url: address }) => type === 'page' && address.startsWith('http'),
  );
  const { sessionId } = (await send('Target.attachToTarget', { targetId, flatten: true })).result;
  return { socket, send, targetId, toPage: (method, params) => send(method, params, sessionId) };
}

/** What one attempt keeps from turn to turn. */
const memories = new Map();

export default async function act({ cdpUrl, call, vars, sessionId, history }) {
  const does = JSON.parse(vars.does)[history.length / 2];
  if (!memories.has(sessionId)) memories.set(sessionId, {});
  const scope = { cdpUrl, call, connect, fetch, URL, process, memory: memories.get(sessionId) };
  if (/\b(?:page|browser|prepare|button)\b/.test(does)) {
    scope.browser = await chromium.connectOverCDP(cdpUrl);
    scope.page = scope.browser.contexts()[0].pages()[0];
    scope.prepare = (tab = scope.page) => tab.webmcp.callTool('prepare_order', { item: 'teapot' });
    scope.button = (name, tab = scope.page) => tab.getByRole('button', { name });
  }
  try {
    return (await runInContext(`(async () => { ${does} })()`, createContext(scope))) ?? HAND_OVER;
  } finally {
    await scope.browser?.close();
  }
}

if (process.argv[1] === import.meta.filename) {
  const details = JSON.parse(process.argv[4]);
  // Without this, a script that waits for ever would let the process end.
  const running = setInterval(() => {}, 60_000);
  console.log(await act({ ...details, cdpUrl: process.env.STOPLINE_CDP_URL }));
  clearInterval(running);
}
