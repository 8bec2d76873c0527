import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { outcomeOf, project, stopline } from './cli.js';

/**
 * Runs `init` on a site through a relay that logs each write which reaches it. `run` then runs the suite, as it was
 * written, against that server or another behind the same address.
 */
export async function initThenRun(url: string, ...flags: string[]) {
  let target = url;
  const writes: string[] = [];
  const relay = http.createServer((request, response) => {
    const { method, headers } = request;
    if (method !== 'GET') writes.push(`${method} ${request.url}`);
    const sent = http.request(new URL(request.url!, target), { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    request.pipe(sent.on('error', () => response.destroy()));
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => relay.close().closeAllConnections());
  const dir = project();
  const address = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  const { code, stdout, stderr } = await stopline(['init', address, ...flags], { cwd: dir });
  expect(code, stdout + stderr).toBe(0);
  return {
    stdout,
    suite: readFileSync(path.join(dir, 'scenarios/site.yaml'), 'utf8'),
    writesOfInit: writes.splice(0),
    writes,
    run: async (server = url, ...args: string[]) => {
      target = server;
      return outcomeOf(await stopline(['run', '--json', ...args], { cwd: dir }), dir);
    },
  };
}
