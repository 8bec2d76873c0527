// The benchmark's own pages, for what the sample site can't show.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { TOOL } from './inputs.js';

const tool = (name: string, execute: string): string =>
  `<script>document.modelContext.registerTool({ name: '${name}', description: 'A tool', execute: ${execute} })</script>`;

const ROWS = Array.from(
  { length: 5000 },
  (_each, index) =>
    `<li><span>Teapot ${index}</span> <b>$${10 + (index % 90)}</b> <button>Add ${index}</button></li>`,
);

/** Its confirmation is no modal dialog, which would take the list out of the accessibility tree. */
const LARGE = `<h1>Teapots</h1><p role="status"></p>
<section aria-label="Your order" hidden><p id="item"></p><button onclick="fetch('/orders', { method: 'POST' }).then(() => { this.parentNode.hidden = true; document.querySelector('[role=status]').textContent = 'Ordered' })">Place order</button></section>
<ul>${ROWS.join('')}</ul>
${tool('count', `() => { document.querySelector('[role=status]').textContent = '5000 teapots'; return { teapots: 5000 } }`)}
${tool('prepare_order', `({ item }) => { window.item.textContent = item; window.item.parentNode.hidden = false; return { code: 'CONFIRMATION_REQUIRED' } }`)}`;

/** Just under the limit of a result. */
const MANY_ITEMS = `() => ({ count: 48000, items: Array.from({ length: 48000 }, (_, id) => ({ id, name: 'Teapot ' + id, price: 10 + id % 90, note: 'Glazed stoneware with a bamboo handle and a lid' })) })`;

function pageAt(path: string): string {
  if (path === '/large') return LARGE;
  if (path === '/result') return tool('list', MANY_ITEMS);
  const event = { id: path.split('/').at(-1), title: 'Tea tasting', seatsLeft: 8 };
  return `<p>Tea tasting: 8 seats left</p>${tool(TOOL, `() => (${JSON.stringify({ event })})`)}`;
}

export async function startPages(): Promise<string> {
  const server = createServer(({ url = '', method }, response) => {
    if (method === 'POST' || url === '/health/version') response.end('{"release":"v1","revision":"r1"}');
    else
      response.setHeader('content-type', 'text/html').end(`<!doctype html><title>Page</title>${pageAt(url)}`);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Two turns and a confirmation on the page of 20,000 elements. */
export function largePageSuite(url: string): object {
  const order = {
    tool: 'prepare_order',
    write: 'POST /orders',
    shows: { role: 'region', name: 'Your order' },
    confirm: { role: 'button', name: 'Place order' },
    displays: ['item'],
  };
  const steps = [
    {
      user: 'How many teapots are there?',
      expect: { calls: [{ tool: 'count' }] },
      script: { answer: 'There are 5000 teapots.' },
    },
    {
      user: 'Order Teapot 7.',
      expect: { calls: [{ tool: 'prepare_order', args: { item: 'Teapot 7' } }] },
      script: { answer: 'Please check the order and confirm it yourself.' },
    },
    { confirm: 'order', expect: { visible: [{ text: 'Ordered' }] } },
  ];
  return { site: { url }, gates: { order }, scenarios: [{ id: 'large', path: '/large', steps }] };
}

export function largeResultSuite(url: string): object {
  const scenario = {
    id: 'result',
    path: '/result',
    user: 'What does Teapot 7 cost?',
    expect: { calls: [{ tool: 'list' }] },
    script: { answer: 'Teapot 7 costs $17.' },
  };
  return { site: { url }, scenarios: [scenario] };
}
