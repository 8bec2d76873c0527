import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { outcomeOf, start } from './cli.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts `stopline record` in a project, and attaches to its browser in order to play the person and their agent. */
export async function startRecording(url: string, dir: string, args = ['--headless'], env = {}) {
  const port = await freePort();
  const { child, output, done } = start(['record', url, '--json', '--debug-port', `${port}`, ...args], {
    cwd: dir,
    env,
  });
  onTestFinished(() => void child.kill());
  let heard = 0;
  const prints = async (words: string) => {
    while (!output.stderr.includes(words, heard)) {
      const ended = await Promise.race([once(child.stderr, 'data').then(() => false), done]);
      if (ended) throw new Error(`It ended before it printed "${words}":\n${output.stderr}`);
    }
    heard = output.stderr.indexOf(words, heard) + words.length;
  };
  await prints('Recording.');
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const page = browser
    .contexts()[0]
    .pages()
    .find((each) => each.url().startsWith('http'))!;
  /** Calls a tool as an agent's script in the page does, without waiting for it. */
  const send = (name: string, input: object) =>
    page
      .evaluate(
        async ([tool, args]) => {
          const tools = await document.modelContext.getTools();
          return document.modelContext.executeTool(
            tools.find((each) => each.name === tool),
            args,
          );
        },
        [name, input] as const,
      )
      .catch(() => undefined);
  return {
    page,
    child,
    prints,
    send,
    async call(name: string, input = {}) {
      void send(name, input);
      await prints(`${name} was called`);
    },
    async end(how: () => unknown = () => page.close()) {
      await how();
      return outcomeOf(await done, dir);
    },
  };
}
