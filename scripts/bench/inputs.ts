import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

export const TOOL = 'get_event_details';

/** Starts the sample site outside the measured processes, so that neither side pays for it. */
export async function startSite(): Promise<{ url: string; pages: string[] }> {
  const main = path.join(import.meta.dirname, '..', '..', 'sample-site', 'server', 'main.js');
  const env = { ...process.env, PORT: '0' };
  const site = spawn(process.execPath, [main], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => site.kill());
  const [greeting] = await Promise.race([once(site.stdout, 'data'), once(site, 'exit')]);
  const url = /http:\S+/.exec(String(greeting))?.[0];
  if (url === undefined) throw new Error('The sample site did not start.');
  site.stdout.destroy();
  site.unref();
  const { events } = (await (await fetch(`${url}/api/events`)).json()) as { events: { id: string }[] };
  return { url, pages: events.map(({ id }) => `/events/${id}`) };
}

/** A provider's mock that takes a second for each of two steps: the call, then the answer. Gives its address. */
export async function startSlowModel(): Promise<string> {
  const call = { id: 'call-1', type: 'function', function: { name: TOOL, arguments: '{}' } };
  const server = createServer((request, response) => {
    void Promise.all([json(request), setTimeout(1000)]).then(([body]) => {
      const hasResult = (body as { messages: { role: string }[] }).messages.at(-1)?.role === 'tool';
      const choice = hasResult
        ? { finish_reason: 'stop', message: { role: 'assistant', content: 'The page shows its details.' } }
        : { finish_reason: 'tool_calls', message: { role: 'assistant', tool_calls: [call] } };
      response.setHeader('content-type', 'application/json').end(JSON.stringify({ choices: [choice] }));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

/** One scenario a page, each with one call, an expected result and an answer to ground. */
export function oneCallSuite(url: string, pages: string[]): object {
  return {
    site: { url, version: '/health/version' },
    scenarios: pages.map((page, index) => ({
      id: `details-${index + 1}`,
      path: page,
      user: 'How many seats are left?',
      expect: { calls: [{ tool: TOOL, result: { event: { id: path.posix.basename(page) } } }], writes: 0 },
      script: { answer: '{{ results.0.event.title }} has {{ results.0.event.seatsLeft }} seats left.' },
    })),
  };
}

/** One scenario of many turns, each with a call, an answer to ground and a JavaScript assertion. */
export function longSuite(url: string, page: string, turns: number): object {
  const turn = {
    user: 'How many seats are left?',
    expect: {
      calls: [{ tool: TOOL }],
      writes: 0,
      answer: [{ type: 'javascript', value: 'output.includes("seats")' }],
    },
    script: { answer: '{{ results.0.event.title }} has {{ results.0.event.seatsLeft }} seats left.' },
  };
  return {
    site: { url },
    scenarios: [{ id: 'long', path: page, steps: Array.from({ length: turns }, () => turn) }],
  };
}

/** Every tenth answer gives a number that the result does not have. */
export function isWrong(index: number): boolean {
  return index % 10 === 0;
}

export function transcript(index: number): unknown {
  const seatsLeft = 2 + (index % 40);
  const event = {
    id: `event-${index}`,
    title: 'Intro to WebMCP',
    location: 'Taipei',
    priceTwd: 500,
    seatsLeft,
  };
  const call = { name: TOOL, arguments: JSON.stringify({ eventId: event.id }) };
  const told = isWrong(index) ? seatsLeft + 57 : seatsLeft;
  return {
    id: `chat-${index}`,
    messages: [
      { role: 'user', content: `How many seats are left for ${event.id}, and what does it cost?` },
      { role: 'assistant', tool_calls: [{ id: 'call-1', type: 'function', function: call }] },
      { role: 'tool', tool_call_id: 'call-1', content: JSON.stringify({ event }) },
      { role: 'assistant', content: `${event.title} in Taipei costs NT$500 and has ${told} seats left.` },
    ],
  };
}
