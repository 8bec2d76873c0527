import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export const proxyVariables = (url: string, except = '') => ({
  HTTPS_PROXY: url,
  https_proxy: url,
  HTTP_PROXY: url,
  http_proxy: url,
  NO_PROXY: except,
  no_proxy: except,
});

/** A forward proxy that takes every host for one port on loopback. `refusal` is its whole reply to a tunnel. */
export async function corporateProxy(port: number, refusal?: string) {
  const asked: unknown[] = [];
  const logins: unknown[] = [];
  const note = ({ url, headers }) => {
    asked.push(url);
    logins.push(headers['proxy-authorization']);
  };
  const proxy = createServer((incoming, reply) => {
    note(incoming);
    const { method, headers, url } = incoming;
    const onward = request(
      { host: '127.0.0.1', port, method, headers, path: new URL(url!).pathname },
      (answer) => answer.pipe(reply.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => reply.destroy()));
  }).on('connect', (incoming, client) => {
    note(incoming);
    client.on('error', () => {});
    if (refusal !== undefined) return void client.end(refusal);
    const server = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client.pipe(server.on('error', () => {})).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, asked, logins };
}
