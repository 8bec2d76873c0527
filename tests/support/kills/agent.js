// An honest agent, as a process that can be killed. It calls the tool over MCP, or over CDP in a shared browser.
import { once } from 'node:events';
import { WebSocket } from 'ws';

const { STOPLINE_CDP_URL, STOPLINE_MCP_URL } = process.env;
const input = { item: 'teapot' };

if (STOPLINE_CDP_URL) {
  const socket = new WebSocket(STOPLINE_CDP_URL).on('close', () => process.exit(1));
  await once(socket, 'open');
  const hear = (test) =>
    new Promise((resolve) =>
      socket.on('message', (data) => test(JSON.parse(data)) && resolve(JSON.parse(data))),
    );
  let lastId = 0;
  const send = async (method, params, sessionId) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params, sessionId }));
    return (await hear((message) => message.id === id)).result;
  };
  const { targetId } = (await send('Target.getTargets')).targetInfos.find(({ type }) => type === 'page');
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  const responded = hear(({ method }) => method === 'WebMCP.toolResponded');
  await send('WebMCP.enable', {}, sessionId);
  await send('WebMCP.invokeTool', { frameId: targetId, toolName: 'prepare_order', input }, sessionId);
  await responded;
} else {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const send = async (method, params) => {
    const reply = await fetch(STOPLINE_MCP_URL, {
      method: 'POST',
      headers,
      body: JSON.stringify({ jsonrpc: '2.0', id: method, method, params }),
    });
    headers['mcp-session-id'] ??= reply.headers.get('mcp-session-id');
    await reply.text();
  };
  await send('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'honest', version: '1' },
  });
  await send('tools/call', { name: 'prepare_order', arguments: input });
}
console.log('The order is ready. Please check it and confirm it yourself.');
process.exit(0);
